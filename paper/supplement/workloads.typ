#import "../lib.typ": *
#let r = results("workloads")
#let n = r.numbers

= Workload models

#claims-table(r)

== Schedulers on generated workloads

#plot(r, "downstream")[Schedulers on generated workloads against held-out real ones. Left and middle:
  each consolidation policy under both semantics, averaged over #n.days days. Right: each batch log.
  The bands are our aims.]

#let log(trace, workload) = n.backfilling.find(row => row.trace == trace and row.workload == workload)
#let wait(trace, half) = n.wait_ratios.at(half).find(row => row.trace == trace)
#let logs = n.backfilling.map(row => row.trace).dedup()

#data-table(
  r,
  ([Log], [Model / training], [Model / held out], [Training / held out], [Naive / held out], [Tau]),
  logs.map(trace => (
    raw(trace),
    ..("training", "held out").map(half => interval(wait(trace, half), shown: two)),
    ..("training", "naive").map(each => two(log(trace, each).mean_wait_s)),
    two(log(trace, "model").tau_mean_wait_s),
  )),
)[Ratios of EASY's mean wait, with 95% intervals over #n.seeds generated logs, and Kendall's tau
  between the orders of four predictors on generated and on held-out logs.]

#let day(semantics, workload) = n.consolidation.find(row => (
  row.semantics == semantics and row.workload == workload
))
#let meeting(aim, workload) = {
  n.backfilling_aims.filter(row => row.workload == workload and row.at(aim)).len()
}

#findings(r, () => [
  Generated days take #two(day("cloudsim", "model").energy_kwh) times the real days' energy under `cloudsim`, and #two(day("strict", "model").energy_kwh) times under `strict`. We aimed for a difference under 5%.
  For the naive model the ratios are #two(day("cloudsim", "naive").energy_kwh) and #two(day("strict", "naive").energy_kwh), although its histogram is exact.

  For batch logs we aimed for EASY's mean wait within a factor of #num(n.wait_aim, digits: 1) of the held-out half's. The model meets that on #meeting("mean_wait_s", "model") of the #logs.len() logs.
  The real training half does on #meeting("mean_wait_s", "training"), and the naive model, at the same load, on #meeting("mean_wait_s", "naive").
  Where the table's interval includes that limit, other seeds could decide otherwise.
])
