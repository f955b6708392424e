// The one list of design choices that were made after results had been seen.
// A row has the choice, what had been seen, and the fresh data on which it was checked, if any.
#import "../lib.typ": *

#let consolidation(r) = {
  let has-google = r.numbers.has_google
  let google = if has-google [Google VMs, before any policy had run on them] else [none: this run leaves out the Google VMs]
  (
    ([The ranges, the interpretations and the tests], [Results of an earlier version on all PlanetLab days and on Bitbrains @bitbrains. The first gave 9%, 21% and 28% for claims 2 to 4], google),
    ([The baselines' main ranges stop where a full host counts as overloaded. Baselines without that limit stand beside them], [A wider range had chosen baselines that detect nothing], google),
    ([Energy is compared at equal overload time. Equal SLAV stands beside it], [A first run at equal SLAV], google),
    ([The main estimates compare single settings, as the sources do, and the setting of the thesis's method is a round one of ours. Claim 5 has a null], [Results for that setting, and for frontiers at equal service], [100 VMs of Bitbrains, 76 of them new, but for claim 5]),
    ([The VMs of Bitbrains get the clock of the slower hosts], [A first run with their own clock, which is faster than any host's. Under every policy, hosts were short of CPU for about half of their time], none),
    ([Detecting no overload is the null on Bitbrains, but not on PlanetLab, where it starves hosts], [It had passed claims 1 and 2 on Bitbrains, and 1, 2 and 4 on PlanetLab], none),
    ..if has-google {
      (
        ([A second test on the Google VMs, with every side tuned again on the first days.], [PlanetLab's settings left gaps in the baselines' frontier there, which flatters their rivals], none),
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
  ([Tuning Trust, repeating the replays, and the log as the unit], [A first study of the same logs, with an untuned Trust and a single replay. Trust had 0.98 times Tsafrir's accuracy, and 1.05 times the wait on moldable jobs], [Nine new logs]),
  ([The main estimates meet Tsafrir's predictor as published. A Tsafrir with a tuned memory stands beside it], [Results with both], [Nine new logs]),
  ([Claim 4 rests on models of sequencing work, and is answered for each], [Results on all models but that of Mason], [A model of Mason]),
  ([More generated sequencing logs], [A pilot's interval was wider than we wanted], none),
  ([To save time, the default scale tunes on ten logs of each sequencing model], [Results with 20], none),
  ([The form and weights of our predictor], [About 200 candidates on KTH-SP2 and SDSC-SP2], [CTC-SP2]),
)

#let workloads(r) = (
  ([A revised job model. It was developed on the training halves alone, but the held-out halves are not wholly unseen], [An earlier model had missed our aim for waits on those held-out halves], [Nine new logs]),
  ([The design of the intervals, and the naive model as a null], [The same earlier study], [The new logs, and 76 more VMs of Bitbrains]),
  ([Mason as the main sequencing trace], [The naive model had passed on the two short pipelines], [Mason, to which no model had been fitted]),
  ([At least ten samples for each trace, and 20 times as many at a sequencing trace's own size], [Runs with fewer had left two verdicts depending on the seed], [New seeds, but the same folds]),
)

#let admission(r) = (
  ([The settings' ranges, the model's slopes, the bounds' quantiles, the numbers of runs], [Pilots, and a first study in which the replay gave −1.4, −1.6 and 2.1 points for claims 1 to 3, and the model an unclear 0.9 and 4.2 for the first two], [Fresh seeds]),
  ([The replay decides each claim, and the thesis's policy takes the tighter of its two bounds], [Results of each bound alone, on the model and the replay], none),
  ([The fitted line as the estimator], [One that skipped safe workloads was erratic at the SLA], [Fresh seeds]),
  ..if r.numbers.history == "alibaba-dlrm" {
    (
      ([A second replay at a tenfold SLA, and the best of three quantiles for the thesis's policy. Exact forecasts changed nothing], [Too wide intervals at the SLA, and a pilot], [Fresh seeds]),
      ([The size of the replay's cluster], [An earlier look at the same trace], none),
      ([The replay's intervals do not resample services], [A bootstrap over services decided nothing, because much depends on the one that grows most. With the estimator of that time, claim 3 had 12.8 \[−0.5, 32.1\] points], none),
    )
  },
)

#let preference(r) = (
  ([The program as the unit, the number of mixes, and the test of resource use], [A first study of the same data], [Lumos]),
  ([That test uses ranks], [Without them, one application held 38% of the variance and decided it], [Lumos]),
  ([Contrasts as the statistics of claims 1 and 2], [Each application's own slowest over its fastest machine, which exceeds 1 even for noise], [Lumos]),
)

#let green(r) = (
  ([The trials, and batches as part of the main interpretation], [A first study of the same hours, with one grouping from a sample of the jobs. The method took 1.4% more energy than first fit], [Day 14]),
  ([The number of trials, and counting them as four blocks], [In a second study, of 40 trials, neighbours were much alike], [Day 14]),
  ([To save time, the other interpretations have one trial in each block], [Results with four], none),
)

#let workflows(r) = (
  ([The trace as the unit], [In a first study at a small load, traces of one domain differed nearly as much as domains did, and most saved less than TaskFlow's published range], [Two new traces, which join the first five]),
  ([Claim 2 sets traces of two domains against traces of one], [Results without that null, on five traces], [The same]),
  ([`conpaas` has the order and the weights of its authors' code, and is fitted by Burg's method], [Results on all seven traces with an order and weights of our own, and with a Yule–Walker fit, which fails after a jump in demand. Claim 3 held with both], none),
  ([The checks of claim 3 without `conpaas`, and in core-hours], [The results of the run], none),
)

#let telemetry(r) = (
  ([Readings of zero watts, which have no relative error, are left out], [A first run], none),
  ([White noise as the null of claim 1], [It had passed], none),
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
      (([all], [The verdicts' definitions, and a tenth as the tolerance for all sizes], [Every estimate on the first data], [The new data]), ([all], [An effect that only a revised test shows needs new data to confirm it], [All results, with those on the new data], [none]), ..rows),
      labels: 4,
      columns: (auto, 1.25fr, 1fr, 0.6fr),
      size: 7.5pt,
      ruled: true,
    ),
    caption: [Choices that were made after results had been seen. The last column names the data, if any, that had no part in a choice and on which it was then tested.],
  ) <choices>]
}
