#import "lib.typ": *
#show: layout

#let title = "Which Datacenter Scheduling Claims Hold?"
#set document(title: title)
#title-block(title)[An independent reimplementation on public traces]

#let studies = index.studies.map(results)
#let (consolidation, backfilling, admission, preference, green, workflows) = (
  "consolidation", "backfilling", "admission", "preference", "green", "workflows",
).map(results)
#let concluded(text) = if studies.all(as-written) { text() } else [This copy draws no overall conclusion.]

#let on-synthetic = studies.filter(r => r.synthetic).map(r => r.study)
#if on-synthetic != () { notice[*Synthetic data.* These studies ran on generated traces, not on real ones: #listed(on-synthetic).] }
#if studies.any(r => r.scale == "quick") { notice[*Quick run.* These results come from small designs that only show that the code runs.] }

#pad(x: 1cm, y: 0.1cm, text(9.5pt)[
  *Abstract.* Results in datacenter scheduling usually come from one simulator and one trace, and are seldom run again. We reimplement five published works from their abstracts, test their claims on public traces, and repeat most tests on data that had no part in their design.
  #concluded(() => [
    The largest gains hold on their source's trace: at a setting that we chose after seeing results, and with memory ignored, packing virtual machines by their variance saves #measured(consolidation, "consolidation-2", shown: pct) of the energy, and improves service at least as much as was published. On a second trace the saving in energy turns into a small loss once both sides are tuned, and on a third we can confirm none of these gains.
    Admitting tenants by a forecast pays in a synthetic model, but our one real trace cannot tell whether it does in practice.
    Preferences for platforms, clustered placement and spending a workflow's slack mostly gain a few percent. Scaling batch jobs' requests by their users' records gives no shorter waits than an older predictor on real logs under EASY backfilling.
  ])
  One command regenerates every number here.
])

#figure(
  image("results/effects.svg"),
  caption: [Every claimed effect. A dot is the share that the claimed side saves or gains, so a dot right of zero favours the claim. For admission it is a share of the cluster. A triangle lies off the axis. Claims of likeness, such as a model's fit, are not shown.],
) <effects>

= Introduction

A new scheduling policy is judged against baselines, and a baseline is only as good as its implementation. When the simulator is slow, few settings are tried, the baseline goes untuned, and
results come without intervals. When it departs from its own description, everything built on it inherits the departure.

We ask which published claims survive an independent implementation. They come from five works: Cao's thesis on consolidation, backfilling and workload models @workload-thesis; Lehnherr's on cluster admission @lehnherr; the paper of Hwang et al. on
heterogeneous platforms @hwang-preference; that of Jivrajani et al. on energy-aware placement @jivrajani; and Versluis's thesis on workflows and telemetry @versluis-thesis. We also test the two baselines on which Cao builds @beloglazov-buyya @tsafrir.
@effects has the answer. #if studies.all(is-real) { index.tally }

Our tool is `schedlab`, whose simulators are fast enough to tune every baseline and to repeat every comparison. A researcher's own policy is one plain function, and meets the same rivals.
A supplement has our own policies, the side experiments, and the ledger of every test.

*Related work.* CloudSim @cloudsim is the usual tool for consolidation, and CloudSim Plus @cloudsim-plus reworks it. OpenDC @opendc simulates whole
datacenters. Batsim @batsim, for batch schedulers, and WRENCH @wrench, for workflow systems, build on SimGrid's models of networks and
storage @simgrid. WorkflowSim @workflowsim adds workflows to CloudSim, and SAGA @saga compares planners for task graphs. Most of these model more than we do.
We leave out the network and storage, and gain the speed for the many thousands of runs that tuning both sides of a comparison takes.

The Parallel Workloads Archive @pwa-experience and the Workflow Trace Archive @workflow-trace-archive made trace-driven studies possible.
Lublin and Feitelson @lublin give the classic model of a batch log, and Feitelson @feitelson-book the methods of the field.
Collberg and Proebsting @collberg found that the code behind many systems papers cannot be obtained or built. ReScience @rescience
publishes independent reimplementations, and we follow its aim. Frachtenberg and Feitelson @frachtenberg list the pitfalls of evaluating job schedulers,
and Papadopoulos et al. @papadopoulos give principles for cloud experiments, among them repetition and intervals.

= How we test a claim

*Sources.* For the five works we had only the abstracts, with related papers and public code where those exist. *We have not contacted their authors*, and they have not seen this work. Where a method is published in words, the formula is our interpretation.
Where a source's data is private, a public trace of the same kind takes its place. A verdict on such a substitute does not speak against the source's own result.

*Engines.* Each simulator is tested on cases worked out by hand, against closed forms or conservation laws, and, where there is one, against another: CloudSim 3.0.3 @cloudsim, pyss @pyss @gaussier,
a real Slurm @slurm, and SAGA @saga. The kernels are compiled by Numba @numba, and tested against the same models in plain Python or SimPy @simpy.
Snakemake @snakemake fetches the traces, runs a notebook for each study through papermill @papermill, and typesets this paper from their results.

*Fair tests.* We try to build the test that a source's author would have built. Its _main estimate_ uses all the parts of a method, in the source's own comparison. Beside it, both sides are tuned on data that does not judge them, and compared at equal service.
With six or more traces the trace is the unit of an interval, and with fewer we answer for each. Where a test could pass for no good reason, we run a _null_ through it, such as independent samples or white noise.
Brackets hold 95% intervals, which are Student's, a jackknife's or a bootstrap's @efron-tibshirani.

*Verdicts.* Code computes each verdict from the main estimate. A claim _holds_ if the interval shows the effect, however small, or lies within a margin of likeness.
It _holds at another size_ if the effect, as the logarithm of a ratio, is more than a tenth from any published size.
There is _no material effect_ if the interval allows none and excludes the smallest that would matter, and the claim is _contradicted_ if it lies on the wrong side.
Where we have the source's own trace, that one decides, and the others are only reported. The exception is the model of VMs, which is our own work and is tested on three traces alike. Where a few substitutes are each tested, the claim _depends on the trace_ if it holds on one and clearly not on another. Otherwise most of them decide, or in a tie the one on which the test was designed. A claim is _inconclusive_ if the interval allows both no effect and a material one, if the null passes too, or if only a revised test shows the effect and no new data confirm it.
We count the claims that the sources make themselves apart from those of their baselines, and from those that we phrased.

*New data.* This is not a preregistered study. Nearly every design was revised after an earlier, weaker study of the same traces, and the supplement lists those choices. So we committed the designs, and then ran them on _new data_:
nine batch logs, a month of 100 VMs with their sizes (24 of which we had seen before), 29 cloud applications, seven more hours of Google's trace, and two traces of workflows. We made four changes afterwards. We mended a fault in the VMs' clock speeds. We added a null on those VMs, which undid two confirmations. We brought one autoscaler closer to its authors' code, which made one of our own claims inconclusive. And we added the rule on revised tests, which did the same to three of the sources' claims. Admission and telemetry have no new data.

#for study in index.studies { include "sections/" + study + ".typ" }

= Discussion

#concluded(() => [
  *Simple parts carry the gains.* Where we could take a method apart, one plain idea did most of the work. In consolidation it is when to move, and not which VM moves or where to.
  In green placement it is fitting the ratio of memory to CPU. In admission's model most of the gain comes from forecasting the mean. A paper that reports only its whole method hides this, so ablations deserve the space.

  *A tuned baseline is a different rival.* Trust's gains in accuracy on real logs, and in waits on synthetic work, go once the older predictor may tune its one parameter. On Google's VMs, tuning both sides turns consolidation's saving in energy into a small loss, while its gain in SLA violation stays.

  *The set-up can outweigh the policy.* Enforcing memory costs more energy than Cao's method saves over the baselines. Likewise, a batch machine that is modelled as one pool of cores has only #pct(backfilling.numbers.recorded_share.min) to #pct(backfilling.numbers.recorded_share.max) of the mean wait that its log records.
  A ranking that is found in such a model needs checking in a second one.

  *The unit decides the interval.* Thousands of jobs from one log give a narrow interval about that log. A claim about logs in general needs the log as its unit, and
  then even a dozen can hardly show an effect of a few percent. Most of our inconclusive claims need more public traces. More simulation would narrow only the intervals on admission, and only for one trace's tenants.
])

*Threats to validity.* A claim that fails here may hold for the authors' own method, of which ours is an interpretation, or on their own data. The sequencing log, the many-task measurements and the full telemetry of the sources are private or out of reach.
The margins and the smallest effects that matter are our choice. The ledger gives every interval, so a reader can apply others. Ten days of one testbed, or consecutive windows of one log, are not independent draws of all workloads, although our intervals treat them so.
No correction is made for the number of tests. Power is a model everywhere but in the study of jobs and machines, and the `strict` semantics have no outside reference.

The verdicts are as good as our interpretations, and both are open to inspection. Each figure names the notebook that drew it, and another interpretation is one function away.

#references
