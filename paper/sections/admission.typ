#import "../lib.typ": *
#let r = results("admission")
#let n = r.numbers
#let (replay, model) = (n.experiments.replay, n.experiments.model)
#let (on-replay, on-model) = (n.clusters.at(replay), n.clusters.at(model))

= Cluster admission

A cluster accepts or rejects a deployment on arrival, and should then have room whenever it scales
out. The greedy policy admits below a threshold of active cores. Dierks, Kash and Seuken
@dierks-kash-seuken instead learn each deployment's rates, and limit the forecast load's mean
(`mean`) or Cantelli's bound on the risk of overflow (`cantelli`). Lehnherr @lehnherr adds a policy
from Hoeffding's and Bernstein's inequalities, and evaluates them all on historical deployments. The
model's constants and size are recalled. The beliefs, the forecasts and the forms of the rules
`hoeffding` and `bernstein` are our interpretation.

We run the generative model for #num(n.model_days) days on #num(on-model.capacity) cores, with an
SLA of #pct(n.sla, digits: if n.sla < 0.01 { 2 } else { 0 }) failed scale-outs. Each policy's
parameter is turned until its failure rate has passed the SLA on both sides, and policies are
compared where their curves cross it. A whole curve takes #num(on-model.runs) workloads. One that is safe at one
setting is dropped at stricter ones, except for one in #num(n.estimator.batch), whose later failures are weighted so that
the count stays unbiased. Two earlier runs had shown that this estimator is erratic at the SLA, so we measure each
crossing again with plain runs on fresh workloads, and the verdicts rest on these. The two bounds get
#num(n.bounded_runs), and policies with extra information #num(on-model.runs). `threshold`, `mean` and `cantelli` share #num(n.earlier_runs) others.
We raised that number for the first two, and then for the third, each time after a smaller run had left a gap
undecided. The intervals make no allowance for these repeated looks. Where a stricter setting fails more
than its neighbour the two are pooled, a rule that we also chose after the earlier runs. The
two bounds take a quantile of a deployment's size as its limit, which we tune on other workloads.

We also replay a month of #raw(n.history) on #num(on-replay.capacity) cores that are filled
artificially first, drawing whole histories as arrivals. Each half of the services is forecast with
priors fitted to the other half. The replay's intervals come from #num(on-replay.resamples)
bootstrap samples of the services, each with its own split and #num(on-replay.runs) workloads.
#if n.history == "alibaba-dlrm" [We sized this cluster in an earlier look at the same trace, by the
  distance between the threshold and a clairvoyant. One service that grows greatly divides the samples into two
  groups, and after seeing that we chose percentile intervals. The gain from extra information has
  #num(n.informed_resamples) samples, a number that we raised once, after a single sample had decided its interval.]

#plot(r, "frontier")[Utilisation against failures on held-out runs. The points, drawn a little apart,
  are the crossings of the SLA with 95% intervals. Away from them the model's curves are rough. The clairvoyant
  admits whatever will never cause a failure.]

#let points(x) = if x == none { "n/a" } else { num(100 * x, digits: 1) }
#let level(experiment, name) = points(
  n.at_sla.find(row => row.experiment == experiment and row.contender == name).utilization,
)
#let contenders = n.at_sla.filter(row => row.experiment == model).map(row => row.contender)
#data-table(
  r,
  ([], ..contenders.map(name => raw(name.replace("cantelli+", "+")))),
  (([Model], model), ([Replay], replay)).map(((label, each)) => (
    (label, ..contenders.map(name => level(each, name)))
  )),
)[Utilisation at the SLA, in percent. `+k` is `cantelli` with k pseudo-observations.]

#let gain(experiment, of, over) = interval(
  n.gains.find(row => row.experiment == experiment and row.of == of and row.over == over),
  shown: points,
)
#let both(id) = [#interval(claim(r, id + "-model"), shown: points) points on the model, and by
  #interval(claim(r, id), shown: points) on the replay. The claim is #verdict(r, id + "-model") on
  the model, and #verdict(r, id) on the replay]
#let overflow(data) = n.overflows.find(row => row.data == data and row.bound == "cantelli")

#findings(r)[
  *Forecasts against the threshold.* To count as clearly higher, a policy has to gain
  #points(n.clearly_higher) points of utilisation. Against the threshold, `cantelli` changes it by
  #both("admission-1"). For `mean`, which the verdicts also weigh, the figures are
  #gain(model, "mean", "threshold") and #gain(replay, "mean", "threshold").

  *The variance.* `cantelli` differs from `mean` by #both("admission-2"). For `bernstein` the
  figures are #gain(model, "bernstein", "mean") and #gain(replay, "bernstein", "mean").
  We count `hoeffding` on neither side: its formula has no variance, but its bounds are worked out from the
  forecast variances.

  *Information.* Five pseudo-observations of each newcomer change the utilisation of `cantelli` by
  #both("admission-3").

  *Hoeffding and Bernstein.* We hold the thesis's own policy to its claim for Bayesian policies in
  general. The bound that did better in tuning is #raw(on-model.better_bound) on the model and
  #raw(on-replay.better_bound) on the replay, and the other is weighed too. It differs from the
  threshold by #both("admission-4"). From `cantelli` it differs by
  #gain(model, on-model.better_bound, "cantelli") and
  #gain(replay, on-replay.better_bound, "cantelli") points. On the model it meets the SLA at a stated risk of
  #pct(on-model.bound_risk), so it works as a tuned margin and not as a guarantee.

  *Limits.* A few rare workloads cause most failures at the SLA, and a sample that lacks them gives
  too narrow an interval. Our threshold meets the SLA at #num(on-model.threshold) cores, where we recall
  #num(n.recalled_threshold) from Dierks et al., and with it a gain of #points(n.recalled_gain) points for `cantelli`.
  So we test the gaps between policies, and neither their levels nor the recalled size. Where Cantelli's bound states a risk of #pct(overflow(model).risk),
  #pct(overflow(model).overflows, digits: 2) of the model's clusters overflow, and
  #pct(overflow(n.history).overflows, digits: 2) of the trace's.
  #if overflow(n.history).overflows > overflow(n.history).risk [The bound holds for any
    distribution, so on the trace it is our forecasts that are wrong.]
  On the Azure packing samples, whose sampling removed most scale-outs, a threshold just under the
  capacity gives #pct(n.control.utilization) utilisation with #pct(n.control.failure_rate, digits: 2)
  failures, so they cannot test these claims.
  #if n.history != "azure-2017" [We did not replay Azure's 2017 table, to which the model was
    fitted, so our replay can neither confirm nor refute results on that trace.]
]
