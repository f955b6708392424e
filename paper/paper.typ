#import "lib.typ": *
#show: layout

#let title = "Which Datacenter Scheduling Claims Hold?"
#set document(title: title)
#let studies = index.studies.map(results)
#let on-synthetic = studies.filter(r => r.synthetic).map(r => r.study)
#let undecided = studies.any(r => r.synthetic or r.scale == "quick")
#let claims = index.claims

#align(center)[
  #text(17pt, weight: "bold", title) \
  #text(12pt)[An independent reimplementation on public traces]

  The schedlab contributors
]

#if on-synthetic != () {
  block(stroke: 1pt + rgb("#D55E00"), inset: 8pt, width: 100%)[
    *Synthetic data.* These studies ran on generated traces, not on real ones:
    #on-synthetic.join(", "). Their sections draw no conclusion.
  ]
}

#if studies.any(r => r.scale == "quick") {
  block(stroke: 1pt + rgb("#D55E00"), inset: 8pt, width: 100%)[
    *Quick run.* These results come from small designs that only show that the code runs. They give no verdicts.
  ]
}

#let (consolidation, backfilling, admission, preference, green, workflows, telemetry) = (
  "consolidation", "backfilling", "admission", "preference", "green", "workflows", "telemetry",
).map(results)
#let own = consolidation.numbers.own.find(row => row.data == "PlanetLab")
#let with-memory = consolidation.numbers.own.find(row => row.data == "PlanetLab, present-day")
#let orders(order) = consolidation.numbers.survival.filter(row => (row.datacenter, row.order) == ("present-day", order)).len()
#let on-google = weighed(consolidation, "consolidation-2", "Google VMs")
#let but-on-google = if on-google != none [ (and #pct(on-google.value) on Google's VMs)]
#let filled(name) = admission.numbers.at_sla.find(row => (row.experiment, row.method) == (admission.numbers.model.name, name)).utilization
#let ahead(of, over) = num(100 * (filled(of) - filled(over)), digits: 1)
#let switch(name) = consolidation.numbers.switches.find(row => row.switch == name)

#pad(x: 1.2cm, y: 0.3cm)[
  *Abstract.* Results in datacenter scheduling usually come from a simulator and a trace, and are
  seldom run again by anyone else. We reimplement the methods of five published works and their baselines, in eight studies,
  and test their claims on public traces, with tuned baselines among the rivals and held-out data wherever we tune. Most designs were revised after a first study of the same traces, so we confirm them on further traces where there are any.
  #if not undecided [
    #index.tally The large gains appear in our reconstructions of the sources' settings. A consolidation method that tracks the variance of each virtual machine (VM) saves
    #measured(consolidation, "consolidation-2", shown: pct) of the energy of the standard baselines on PlanetLab#but-on-google. Predicted runtimes, with the shortest jobs backfilled first, cut the mean wait
    by #pct(1 - claim(backfilling, "backfilling-5").measured). Admission by forecast fills #ahead("cantelli", "threshold") points more of a synthetic cluster than a fixed threshold, and on a real trace that claim is #verdict(admission, "admission-1").
    Trust in users' requests, preferences for platforms, clustered placement and spending a workflow's slack gain a few percent or nothing. The simulator matters too: only #pct(switch("overload_time: unmet").slatah) of the overload time that CloudSim reports is unmet demand.
    A consolidation planner of our own takes #tenths(calc.abs(1 - own.value)) #if own.value < 1 [less] else [more] energy than its strongest rival in the published datacenter, which ignores memory, for #two(own.migrations) times its migrations and a longer run; in a present-day one with memory, the ratio of their energies is #three(with-memory.value).
  ] else [
    This copy was built from synthetic traces or small designs, and gives no verdicts.
  ]
  We had only the sources' abstracts, and have not contacted their authors. One command regenerates every result here.
]

= Introduction

A new scheduling policy is judged against baselines, and a baseline is only as good as its
implementation. When the simulator is slow, few settings are tried, the baseline goes untuned, and
results come without intervals. When it departs from its own description, everything built on it
inherits the departure.

We ask which of a set of published claims survive an independent implementation. They come from five works: Cao's thesis on
workload models, consolidation and backfilling @workload-thesis; Lehnherr's on cluster admission @lehnherr; the paper of Hwang et al. on
heterogeneous platforms @hwang-preference; that of Jivrajani et al. on energy-aware placement @jivrajani; and Versluis's thesis on workflows and
telemetry @versluis-thesis. We also test the two baselines on which Cao builds @beloglazov-buyya @tsafrir.

Our tool is `schedlab`, whose simulation kernels are fast enough to tune every baseline and to repeat every comparison.
A researcher's own policy is one plain function, and goes in the same way as ours. After the related work and the common method,
each study gives its method, a table of published against measured results, and what they mean. The appendix lists every test.

= Related work

*Simulators.* CloudSim @cloudsim is the usual tool for consolidation, and CloudSim Plus @cloudsim-plus reworks it. OpenDC @opendc simulates whole
datacenters. Batsim @batsim, for batch schedulers, and WRENCH @wrench, for workflow systems, build on SimGrid's models of networks and
storage @simgrid. WorkflowSim @workflowsim adds workflows to CloudSim, and SAGA @saga compares planners for task graphs. Most of these model more than we do.
We leave out the network and storage, and gain the speed for the many thousands of runs that tuning both sides of a comparison takes.

*Workloads.* The Parallel Workloads Archive @pwa-experience and the Workflow Trace Archive @workflow-trace-archive made trace-driven studies possible.
Lublin and Feitelson @lublin give the classic model of a batch log, and Feitelson @feitelson-book the methods of the field.

*Reproducibility.* Collberg and Proebsting @collberg found that the code behind many systems papers cannot be obtained or built. ReScience @rescience
publishes independent reimplementations, and we follow its aim. Frachtenberg and Feitelson @frachtenberg list the pitfalls of evaluating job schedulers,
and Papadopoulos et al. @papadopoulos give principles for cloud experiments, among them repetition and intervals.

= Method

*Sources.* For the five source studies we had only the abstracts, with related papers and public code
where those exist. *We have not contacted their authors*, and they have not seen this work. Where a method is published in words, the formula is our interpretation and is called so;
where several interpretations are plausible, we run more than one. Where a source's data is private, a public trace
of the same kind takes its place.

*Engines.* Each engine is tested on cases worked out by hand, against closed forms or conservation
laws, and, where there is one, against another simulator: CloudSim 3.0.3 @cloudsim for consolidation, pyss @pyss @gaussier
and a real Slurm @slurm for backfilling, and SAGA @saga for workflow planners. The kernels are compiled by Numba @numba, and tested against the same models in plain Python or SimPy @simpy.
Snakemake @snakemake fetches the traces, runs a notebook for each study through papermill @papermill, and typesets this paper from their results.

*Tests.* Each claim declares a statistic, the unit that is resampled (a day, a window, a seed), and
one test of its 95% interval: that it shows an _effect_, or that it lies within a _margin_. We count the claims that the five sources make themselves apart from
those of their baselines, and from those that we phrased. Intervals are Student's, a jackknife's or a bootstrap's @efron-tibshirani, and are shown in brackets.

*Fair tests.* We try to build the test that a source's author would have built. The main interpretation
uses all the parts of a method together. Against a published size, the main estimate is the source's own comparison. Beside it, both sides are tuned on data that does not judge them, and
compared at equal service. With six or more traces the trace is the unit of an interval, and with fewer we answer for each. Where a test could pass
for no good reason, we run a null through it, such as independent samples or white noise.

*Verdicts.* Code computes each verdict from the main estimate, and no other estimate can veto it. A claim _holds_ if the interval shows the effect, however small, or lies within the margin.
It _holds at another size_ if the estimate is more than a tenth larger or smaller than any published size, with effects measured as logarithms of ratios.
There is _no material effect_ if the interval allows none and excludes the smallest that would matter, and the claim is _contradicted_ if it lies on the wrong side, or outside the margin.
The claim _depends on the trace_ if it holds on one and clearly does not on another; otherwise the answer for most traces counts. It is _inconclusive_ if the interval allows both no effect and a material one,
if the null passes too, or if a tuned parameter lies at the edge of its range. It is _not tested_ if we cannot match the source's control for an absolute figure.
The setting is _original_ if the data and the scale are the source's. On a _substitute_, a verdict is about our data, and does not speak against the source's own result.

*Designs chosen after results.* This is not a preregistered study. Nearly every design was revised after an earlier, weaker study of the same
traces. @choices lists which choices came after which results, and whether they were checked on other data. The designs were committed before their one run on the new data: nine batch logs, a month of Bitbrains' VMs with their sizes, Lumos, seven hours of Google's day 14, and two traces of workflows.

#include "choices.typ"

#for study in index.studies { include "sections/" + study + ".typ" }

= Discussion

#if undecided [This copy supports no discussion of results.] else [
  *Simple parts carry the gains.* Where we could take a method apart, one plain idea did most of the work. In consolidation it is when to move, and not which VM moves
  or where to. In green placement it is fitting the ratio of memory to CPU, and the clusters add #interval(green.numbers.from_clusters, shown: tenths).
  On the synthetic model of admission, forecasting the mean gains #ahead("mean", "threshold") points, to which the variance adds #ahead("cantelli", "mean") by Cantelli's rule and #ahead("hoeffding", "mean") by Hoeffding's. A paper that reports
  only its whole method hides this, so ablations deserve the space.

  *The set-up can outweigh the policy.* Keeping the VMs that CloudSim deletes multiplies the energy by #two(switch("idle_vms: kept").energy_kwh), and enforcing memory by
  #two(switch("memory enforced").energy_kwh). Of the published orders of consolidation policies, a datacenter with memory and wake-ups keeps #orders("holds"), reverses #orders("reversed") and leaves #orders("unsettled") unsettled. Likewise, the standard model of a batch machine waits far less than the real
  machines did. A ranking that is found in such a model needs checking in a second one.

  *Products of metrics mislead.* A score such as energy times SLA violation can be driven towards zero by wasting energy or by never migrating.
  Fixing the energy closes only the first of these routes, as the baselines that let hosts starve show. Energy at equal overload time closes both, at the cost of running whole frontiers.

  *The unit decides the interval.* Thousands of jobs from one log give a narrow interval about that log. A claim about logs in general needs the log as its unit, and
  then even a dozen logs can hardly show an effect of a few percent. More public traces would settle them; more simulation would not.
]

== Threats to validity

*Abstracts only.* A claim that fails here may hold for the authors' own method, of which ours is
an interpretation. Our verdicts are about the claims as a reader can rebuild them from what is public.

*Substitute data.* The gene-sequencing log, the many-task measurements and the full cluster telemetry of the
sources are private or out of reach, and by default we replay a small trace for admission, and the first hours of
the Google trace. An effect that needs the original workload will be missed.

*Our interpretations and thresholds.* The thresholds are our choice, and some tests, with their thresholds, were designed after earlier results on the same data. The ledger gives
every interval, so a reader can apply another. @choices lists the choices that followed results; only some could be checked on data that had no part in making them.

*Few and dependent units.* Ten days of one testbed, or consecutive windows of one log, are not independent
draws of all workloads, and our intervals treat them as if they were. The workflow study has at most seven
traces, of three domains. No correction is made for the number of tests.

*Simulation.* Power is a model everywhere but in the telemetry study, the one place where a simulation
meets a meter. The `strict` semantics have no outside reference.

= Conclusion

#if undecided [This copy, built from synthetic traces or small designs, supports no conclusion about the
  published claims.] else [
  #index.tally Cao's consolidation method saves #measured(consolidation, "consolidation-2", shown: pct) of the baselines' energy on PlanetLab#but-on-google, in the published datacenter. EASY++ has
  #measured(backfilling, "backfilling-5", shown: two) of EASY's mean wait, close to the published ratio. Admission by forecast beats a threshold on the synthetic model for which it was
  designed, and on history the claim is #verdict(admission, "admission-1"). Machine metrics cut the error of a power model to #measured(telemetry, "telemetry-2", shown: two) of that with job records alone.

  Other gains are small or absent. Trust is #tenths(claim(backfilling, "backfilling-1").measured - 1) more accurate than Tsafrir's predictor as published, and has #measured(backfilling, "backfilling-2", shown: two) times its mean wait.
  Preferences for platforms shorten the makespan of sequencing tasks by #measured(preference, "preference-3", shown: tenths). Clustered placement saves #measured(green, "green-3", shown: tenths)
  of the energy, and a workflow's slack #measured(workflows, "workflows-5", shown: tenths). That local regression is the best of the published baselines in consolidation is #verdict(consolidation, "consolidation-6") in our set-up, which does not match theirs.
]

The verdicts are as good as our interpretations, and both are open to inspection: each figure names the
notebook that drew it, `snakemake verify` names every estimate that a change moves, and another interpretation is
one function away.

#references

#counter(heading).update(0)
#set heading(numbering: "A.1")
= Appendix: the ledger

@ledger lists every test. A suffix on an id marks the same claim under other semantics or by another measure, and such a row is not counted.
`results/claims.csv` also names each row's data and scale, and `results/estimates.csv` has every other estimate.

#{
  show figure: set block(breakable: true)
  [#figure(
    rules-table(
      ([Id], [Claim, and the statistic that tests it], [Published], [Verdict, reason and setting], [Measured]),
      claims.map(row => (
        row.id,
        [#row.claim. #text(fill: luma(90))[#upper(row.statistic.first())#row.statistic.slice(row.statistic.first().len()).
          Unit: #row.unit. Test of #row.test.]],
        row.published,
        [#row.verdict #text(fill: luma(90))[#if row.reason != "" [(#row.reason)] \ #row.setting
          #if row.new_data != "" [\ New data: #row.new_data]]],
        [#if row.data.starts-with("synthetic") or row.data.starts-with("generated") [_synthetic:_ ]#interval(row)],
      )),
      labels: 4,
      columns: (2.1cm, 1fr, 2cm, 3.5cm, 2.7cm),
      size: 7.5pt,
      ruled: true,
    ),
    caption: [The claims ledger, with 95% intervals.],
  ) <ledger>]
}
