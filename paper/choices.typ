// The one list of design choices that were made after results had been seen.
// A row has the choice, what had been seen, and the fresh data on which it was checked, if any.
#import "lib.typ": *

#let consolidation(r) = {
  let has-google = r.numbers.ranking.any(row => row.data == "Google VMs")
  let google = if has-google [Google VMs, before any policy had run on them] else [none: this run leaves out the Google VMs]
  (
    ([The ranges, the interpretations and the tests], [Results of an earlier version on all PlanetLab days and on Bitbrains @bitbrains], google),
    ([The baselines' main ranges stop where a full host counts as overloaded. Baselines without that limit are weighed too], [A wider range had chosen baselines that detect nothing], google),
    ([Energy is compared at equal overload time. Equal SLAV is weighed too], [A first run at equal SLAV], google),
    ([The statistic of claim 6, which is therefore no evidence that the factor is near two], [Earlier results for that claim], google),
    ..if has-google {
      (
        ([A second test on the Google VMs, with every side tuned again on the first days. Both tests are weighed], [PlanetLab's settings left gaps in the baselines' frontier there, which flatters their rivals], none),
        ([Wider ranges for the thesis's method, and more orders of the VMs for claim 5], [Results on the Google VMs, whose first days chose the edge of a range], none),
      )
    },
    ([To save time, the default scale runs the other interpretations of the thesis under `cloudsim` alone], [Their results under `strict` too], none),
    ([To save time, the present-day datacenter is tuned on one day], [Results with three, in which the limit on overload never bound], none),
    ([The level of overload at which our planner meets its rivals], [Results on PlanetLab and Bitbrains], none),
    ([The design of our planner], [Results on the tuning days of PlanetLab and Google], [The held-out days]),
    ([For the planner's comparison, two wider ranges, and tuning the threshold on which the thesis's test falls back in its first hour], [A first run. The thesis's test incurs much of its overload in that hour], none),
  )
}

#let backfilling(r) = (
  ([Tuning Trust, repeating the replays, and the log as the unit], [A first study of the same logs, with an untuned Trust and a single replay], none),
  ([On generated logs, slowdown and accuracy are judged against a tuned Tsafrir], [A first run], none),
  ([More generated sequencing logs], [A pilot's interval was wider than we wanted], none),
  ([To save time, the default scale tunes on ten logs of each sequencing model], [Results with 20], none),
  ([The form and weights of our predictor], [About 200 candidates on KTH-SP2 and SDSC-SP2], [CTC-SP2]),
)

#let workloads(r) = (
  ([A revised job model. It was developed on the training halves alone, but the held-out halves are not wholly unseen], [An earlier model had missed our aim for waits on those held-out halves], none),
  ([The design of the intervals], [The same earlier study], none),
  ([At least ten samples for each trace, and 20 times as many at a sequencing trace's own size], [Runs with fewer had left two verdicts depending on the seed], [New seeds, but the same folds]),
)

#let admission(r) = (
  ([The settings' ranges, the model's slopes, the bounds' quantiles, the numbers of runs, and `hoeffding` as the thesis's policy], [Pilots, in which `hoeffding` was the better bound], [Fresh seeds]),
  ([The fitted line as the estimator], [One that skipped safe workloads was erratic at the SLA], [Fresh seeds]),
  ..if r.numbers.history == "alibaba-dlrm" {
    (
      ([The size of the replay's cluster], [An earlier look at the same trace], none),
      ([The replay's intervals do not resample services], [A bootstrap over services decided nothing, because much depends on the one that grows most], none),
    )
  },
)

#let preference(r) = (
  ([The program as the unit, the number of mixes, and the test of resource use], [A first study of the same data], none),
  ([That test uses ranks], [Without them, one application held 38% of the variance and decided it], none),
)

#let green(r) = (
  ([The trials, and batches as part of the main interpretation], [A first study of the same hours, with one grouping from a sample of the jobs], none),
  ([The number of trials, and counting them as four blocks], [In a second study, of 40 trials, neighbours were much alike], none),
  ([To save time, the other interpretations have one trial in each block], [Results with four], none),
)

#let workflows(r) = (
  ([The trace as the unit], [In a first study at a small load, traces of one domain differed nearly as much as domains did, and most saved less than TaskFlow's published range], none),
  ([The checks of claim 3 without `conpaas`, and in core-hours], [The results of the run], none),
)

#let telemetry(r) = (
  ([Readings of zero watts, which have no relative error, are left out], [A first run], none),
)

#let by-study = (
  consolidation: consolidation, backfilling: backfilling, workloads: workloads, admission: admission,
  preference: preference, green: green, workflows: workflows, telemetry: telemetry,
)
#let rows = for study in index.studies.filter(study => study in by-study) {
  by-study.at(study)(results(study)).map(((choice, seen, checked)) => (study, choice, seen, if checked == none [none] else { checked }))
}

#if rows != none {
  show figure: set block(breakable: true)
  [#figure(
    rules-table(
      ([Study], [Choice], [What we had seen], [Checked on]),
      rows,
      labels: 4,
      columns: (auto, 1.25fr, 1fr, 0.6fr),
      size: 7.5pt,
      ruled: true,
    ),
    caption: [Choices that were made after results had been seen. The last column names the data, if any, that had no part in a choice and on which it was then tested.],
  ) <choices>]
}
