#import "../lib.typ": *
#let r = results("workloads")
#let n = r.numbers

= Workload models

A model of a trace can be shared, made longer or run at another load. Cao @workload-thesis proposes one framework for building them: read a trace, classify its
work, characterise it, fit distributions, generate, and assess. The thesis publishes no parameters, so the models are ours. The genomics jobs of Indiana University's Mason, and two public Nextflow
traces @sizey, replace its private sequencing log.

== Method

A regression tree cuts a trace into classes of similar records. Each class $k$ gets the distribution $F_k$ with the lowest Bayesian information criterion @schwarz, with killed jobs counted as lower bounds. A generated value is
$ x = F_k^(-1) (Phi(z)), $
where $Phi$ is the normal distribution function. Any standard normal score $z$ gives the right distribution, so the scores can carry the correlations.
A VM's score is the sum of a daily cycle, a drift that all VMs share, its own level and hourly pattern, four autoregressive drifts, and noise.
For jobs the unit is a user's campaign of like jobs, which share a part of their score, and campaigns arrive in sessions on a weekly cycle. After a burst of heavy work users
hold back, for a time that is fitted to the log's backlog in a fluid queue.

Models are fitted to alternate days or four-week periods, and judged on the others, which for the job model are not wholly unseen (@choices). The Google VMs had no part in the design of the VM model. Nor had nine of the batch logs, or most of the 100 VMs of Bitbrains. A Nextflow trace is too short for periods, so its tasks are dealt at random into _folds_, and its arrivals are not tested.
Two real periods differ too, so we measure by how much the model is further from a held-out piece than its own training data is:
$ "excess" = max_c (D_c ("model", "piece") - D_c ("training", "piece")), $
where $D_c$ is the Kolmogorov–Smirnov distance in a characteristic $c$, such as runtime. We average at least ten samples for each trace. We ask for an excess below #two(n.margin). A naive model, which draws the training data's values independently, is the null.
For batch logs the log is the unit of the interval.

== Results

#claims-table(r)[Workload models. The numbers are excess distances.]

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

#let names(rows) = rows.map(row => raw(row.trace)).join(", ", last: " and ")
#let day(semantics, workload) = n.consolidation.find(row => (
  row.semantics == semantics and row.workload == workload
))
#let meeting(aim, workload) = {
  n.backfilling_aims.filter(row => row.workload == workload and row.at(aim)).len()
}

#findings(r)[
  *Distributions.* The model's whole interval is within the margin on #n.fidelity.filter(row => row.high != none and row.high < n.margin).len() of the #n.fidelity.len() traces.
  A miss is our model's, and does not show that the thesis's model would miss too.
  #let easy = n.fidelity.filter(row => row.naive != none and row.naive < n.margin)
  #if easy.len() > 0 [On #names(easy) the naive model is within the margin too, so there the test
    shows little.]

  *Consolidation.* Generated days take #two(day("cloudsim", "model").energy_kwh) of the real days'
  energy and #two(day("cloudsim", "model").migrations) of their migrations under `cloudsim`, and
  #two(day("strict", "model").energy_kwh) and #two(day("strict", "model").migrations) under `strict`;
  the naive model's energy ratios are #two(day("cloudsim", "naive").energy_kwh) and
  #two(day("strict", "naive").energy_kwh).
  #for row in n.consolidation_aims.filter(row => not row.energy_kwh) [Under #raw(row.semantics) the
    model misses our aim for energy. ]

  *Backfilling.* We aim for EASY's mean wait within a factor of #num(n.wait_aim, digits: 1). Of
  #logs.len() logs, the model meets that on #n.wait_ratios.training.filter(row => row.met).len()
  training halves and on #meeting("mean_wait_s", "model") held-out ones. The real training half
  meets it on #meeting("mean_wait_s", "training") held-out halves, and the naive model, which is
  given the same load, on #meeting("mean_wait_s", "naive").
  #let missed = n.wait_ratios.at("held out").filter(row => not row.met)
  #if missed.len() > 0 [The model misses on #missed.map(row => [#raw(row.trace) (#three(row.value))]).join(", ", last: " and ").]
  #let close = n.wait_ratios.at("held out").filter(row => (
    row.low != none and (1 / n.wait_aim, n.wait_aim).any(limit => row.low < limit and limit < row.high)
  ))
  #if close.len() > 0 [On #names(close) the interval includes the limit, so other seeds could decide otherwise.]
  The four predictors come in their real order of mean wait on #meeting("order", "model") logs with
  the model, on #meeting("order", "training") with the training half, and on
  #meeting("order", "naive") with the naive model.
]
