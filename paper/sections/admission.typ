#import "../lib.typ": *
#let r = results("admission")
#let n = r.numbers
#let (replay, model) = (n.replay.name, n.model.name)
#let (on-replay, on-model) = (n.replay, n.model)
#let at-sla(experiment, name) = n.at_sla.find(row => (row.experiment, row.method) == (experiment, name))

= Cluster admission

A cluster accepts or rejects a deployment on arrival, and should then have room whenever it scales out. Operators therefore admit only below a threshold of active cores.
Dierks, Kash and Seuken @dierks-kash-seuken instead learn each deployment's behaviour, and admit by a forecast. Lehnherr @lehnherr adds a policy
from Hoeffding's and Bernstein's inequalities @hoeffding @boucheron, and evaluates them all on historical deployments. The
model is that of Dierks et al., and we quote its constants and size from memory. The thesis is about history, so a replay decides each claim, and the synthetic model stands beside it.
The beliefs, the forecasts and the forms of Lehnherr's rules are our interpretation.

== Method

In the model, each core of a deployment ends at rate $mu$. Scale-outs come at rate $lambda mu^nu$, and ask for $1 + "Poisson"(sigma)$ cores. The deployment ends with its last core, or shuts down at rate $Delta mu$. All deployments share the constants $nu$ and $Delta$. The scheduler holds Gamma beliefs about each deployment's
$mu$, $lambda$ and $sigma$, and from them forecasts the mean and variance of the cluster's load $L$, with the newcomer, now and at twelve later times. The policy `mean` admits if $E[L]$ stays under a limit. With a headroom of $d = "capacity" - E[L]$, the other three admit if, at each of those times, $d >= 0$ and a bound on the risk of overflow is at most $rho$:
$ underbrace(("Var" L) / ("Var" L + d^2), #raw("cantelli")) quad quad underbrace(exp (-2 d^2) / (sum_i B_i^2), #raw("hoeffding")) quad quad underbrace(exp (-d^2) / (2 "Var" L + 2/3 d max_i B_i), #raw("bernstein")) $
Sizes have no upper limit, so $B_i$ is a quantile, which we tuned on other runs, of a lognormal with deployment $i$'s forecast mean and variance. All three rules thus use the variance. The thesis has one policy from the last two inequalities, and our `hoeffding-bernstein` takes the smaller of their bounds.
A deployment's forecast is reused until the evidence about it has grown by a tenth. The SLA lets #pct(n.sla, digits: if n.sla < 0.01 { 2 } else { 0 }) of scale-outs fail. We run each policy at a few limits or risks around it, each on
workloads of its own, and fit the logarithm of the failure rate as a line in utilisation, by Poisson regression. The settings come from pilots on other seeds, and on the model so does the slope. Policies are compared where their lines meet the SLA. They share
their workloads, and an interval is a bootstrap over batches of those.

We run the model for #num(on-model.days) days on #num(on-model.cores) cores. We also replay a month of #raw(n.history) #if n.history == "alibaba-dlrm" [@alibaba-dlrm] on #num(on-replay.cores) cores that are filled
artificially first, drawing whole histories as arrivals. Each half of its deployments is forecast with priors fitted to the other half. The replay's intervals are over the draws of arrivals from these
services, and do not cover the choice of services.

== Results

#let points(x) = if x == none { "n/a" } else { num(100 * x, digits: 1) }
#claims-table(r)[Admission. Gains are shares of the cluster's cores, at the SLA.]

#plot(r, "frontier", width: 92%)[Utilisation against failures. Pale points are settings, and the bars, drawn a little apart,
  are the fitted lines' crossings of the SLA with 95% intervals. The clairvoyant admits whatever will never cause a failure.]

#data-table(
  r,
  ([Policy], [Model (synthetic)], [Runs], [Replay], [Runs]),
  n.at_sla.filter(row => row.experiment == model).map(row => (
    raw(row.method),
    ..(row, at-sla(replay, row.method)).map(each => (
      [#interval((value: each.utilization, ..each), shown: points)#if each.extrapolated [, extrapolated]],
      num(each.runs),
    )),
  )),
)[Utilisation at the SLA, in percent. `cantelli+k` has k pseudo-observations of each newcomer.]

#ranking(r)[The built-in policies in `schedlab benchmark admission`.]

#let gain(of, over) = points(at-sla(model, of).utilization - at-sla(model, over).utilization)
#let overflow(data) = n.overflows.find(row => row.data == data and row.bound == "cantelli")

#findings(r)[
  *On the model, forecasts pay.* Forecasting the mean gains #gain("mean", "threshold") points on the threshold, and `cantelli` #gain("cantelli", "mean") more. Five observations
  of each newcomer add #gain("cantelli+5", "cantelli"). `hoeffding-bernstein` gains #gain("hoeffding-bernstein", "threshold") points on the threshold.
  It meets the SLA at a stated risk of #pct(on-model.dials.hoeffding-bernstein), so it works as a tuned margin and not as a guarantee. Cantelli's bound is loose too: where it states a risk of #pct(overflow(model).risk),
  #pct(overflow(model).overflows, digits: 2) of the model's clusters overflow, and #pct(overflow(n.history).overflows, digits: 2) of the trace's.
  #if overflow(n.history).overflows > overflow(n.history).risk [The bound holds for any distribution, so on the trace it is our forecasts that are wrong.]

  Our threshold meets the SLA at #num(on-model.dials.threshold) cores, where we recall #num(n.recalled_threshold) from Dierks et al., and with it a gain of #points(n.recalled_gain) points for `cantelli`.
  So we test the gaps between policies, and neither their levels nor the recalled size. A few rare workloads cause most failures, and a sample that lacks them gives too narrow an interval.

  *On the replay,* `cantelli` gains #interval(claim(r, "admission-1"), shown: points) points on the threshold.
  #if weighed(r, "admission-1", "a laxer SLA") != none [If ten times as many scale-outs may fail, the estimate is sharper, at #interval(weighed(r, "admission-1", "a laxer SLA"), shown: points) points.]
  #if n.history != "azure-2017" [The trace has few services, and its failures at the SLA come from a handful of runs. We did not replay Azure's 2017 table
  @resource-central, to which the model was fitted.] Samples of Azure's packing trace @protean @cospot have lost most of their scale-outs. There a plain threshold
  fills #pct(n.control.utilization) of the cluster with #num(n.control.failures) failures in #num(n.control.scale_outs) scale-outs, which are too few to measure the SLA by.
]
