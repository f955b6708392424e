#import "../lib.typ": *
#let r = results("admission")
#let n = r.numbers

= Cluster admission

A cluster accepts or rejects a deployment on arrival, and should then have room whenever it scales out. Operators therefore admit only below a threshold of active cores.
Dierks, Kash and Seuken @dierks-kash-seuken instead learn each deployment's behaviour, and admit by a Bayesian forecast. Lehnherr @lehnherr adds a policy from Hoeffding's and Bernstein's inequalities @hoeffding @boucheron, and replays a month of history.
He finds that the Bayesian policies fill a cluster further than the threshold, that those which use the variance do best, and that extra information helps further.

*Method.* The scheduler holds Gamma beliefs about the rates at which each deployment ends cores and scales out, and about the size of its requests. From them it forecasts the cluster's load $L$, with the newcomer, now and at twelve later times.
The policy `mean` admits if $E[L]$ stays under a limit. With a headroom of $d = "capacity" - E[L]$, the others admit if $d >= 0$ and a bound on the risk of overflow stays under a limit:
$ underbrace(("Var" L) / ("Var" L + d^2), #raw("cantelli")) quad quad underbrace(exp (-2 d^2) / (sum_i B_i^2), #raw("hoeffding")) quad quad underbrace(exp (-d^2) / (2 "Var" L + 2/3 d max_i B_i), #raw("bernstein")) $
Here $B_i$ is a tuned quantile of deployment $i$'s forecast size. For the thesis's own policy we take the smaller of the last two bounds. `cantelli+5` is given five observations of each newcomer, drawn from its true rates.
The service-level agreement (SLA) lets one scale-out in #num(1 / n.sla) fail. We run each policy at a few limits, fit the logarithm of its failure rate as a line in utilisation, and compare the policies where their lines meet the SLA.

The thesis is about history, so a replay decides each claim. We fill #num(n.replay.cores) cores artificially, and then draw whole histories from
#if n.history == "alibaba-dlrm" [Alibaba's recommendation services @alibaba-dlrm] else [Azure's table of 2017 @resource-central] as arrivals for a month. Each half of the deployments is forecast with priors that are fitted to the other.
The intervals cover those draws, and not the choice of services: a bootstrap over services, which we tried first, decided nothing. Beside the replay stands the synthetic model of Dierks et al., for #num(n.model.days / 365) years on #num(n.model.cores) cores. We quote its constants from memory.

#plot(r, "at_sla")[The share of a cluster that each policy fills at the SLA. On the right, ten times as many of the replay's scale-outs may fail. The line marks the threshold, and the clairvoyant knows the future.]

#findings(r, () => [
  #let points(x) = num(100 * x, digits: 1)
  #let on-model(number) = measured(r, "admission-" + number, "the model", shown: points)
  *On the synthetic model, forecasts pay as the thesis says.* Cantelli's rule fills #on-model("1") percentage points more of the cluster than the threshold, of which #on-model("2") come from using the variance. Extra information adds #on-model("3").
  The thesis's own policy gains #on-model("4") points, and here is always Bernstein's rule. Hoeffding's alone does best, and uses the variance only through $B_i$. But this is the model that the forecasts assume.

  *Our one history settles none of the claims.* Extra information comes closest. For these services, five observations of each newcomer gain #interval(claim(r, "admission-3"), shown: points) points, or #measured(r, "admission-3", "a laxer SLA", shown: points) under the laxer SLA. They are drawn with hindsight from its whole history, so an operator would know less.
  And the gain is clear only since we stopped resampling services, which we did after a look. No other history confirms it, so the claim is #emph(claim(r, "admission-3").verdict).

  Cantelli's rule gains #interval(claim(r, "admission-1"), shown: points) points on the threshold, and #interval(claim(r, "admission-2"), shown: points) on a forecast of the mean, so both claims are #verdict(r, "admission-1"). So is the gain of the thesis's own policy.
  Failures at the SLA come from a handful of runs. Under the laxer SLA the interval is narrower, and the gain on the threshold is only #interval(weighed(r, "admission-1", "a laxer SLA"), shown: points) points.
  #if n.history != "azure-2017" [Alibaba's services are few, and far larger than the model's deployments. Azure's month of 2017 @resource-central would be the better test. The compendium can run it, but we have not.]
])
