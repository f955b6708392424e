#import "../lib.typ": *
#let r = results("workloads")
#let n = r.numbers

= Workload models

A model of a trace can be shared, made longer or run at another load. Cao @workload-thesis proposes one framework for building them: read a trace, classify its
work, characterise it, fit distributions, generate, and assess. The thesis reports that its models of VMs and of gene sequencing generate work like their traces. Its abstract gives no parameters, so the models here are ours.
The genomics jobs of Indiana University's Mason, and two short Nextflow pipelines @sizey, replace its private sequencing log.

*Method.* A regression tree cuts a trace into classes of similar records. Each class $k$ gets the distribution $F_k$ with the lowest Bayesian information criterion @schwarz. A generated value is $F_k^(-1) (Phi(z))$,
where $Phi$ is the normal distribution function. Any standard normal score $z$ gives the right distribution, so the scores can carry the correlations: a VM's daily cycle and drifts, or the likeness of the jobs in one user's campaign.

Models are fitted to alternate days or four-week periods, and judged on the others. Two real periods differ too, so we measure by how much the model is further from a held-out piece than its own training data is:
$ "excess" = max_c (D_c ("model", "piece") - D_c ("training", "piece")), $
where $D_c$ is the Kolmogorov–Smirnov distance in a characteristic $c$, such as runtime. We ask for an excess below #two(n.margin). A naive model, which draws the training data's values independently, is the null.

#plot(r, "excess", width: 84%)[The excess distance of each trace's model. The traces from `bitbrains-100` down are the new data.]

#findings(r, () => [
  *The VM model fits the thesis's kind of trace, but not every kind.* On PlanetLab its excess is #interval(claim(r, "workloads-1"), shown: three), and the naive model's is #measured(r, "workloads-1", "null", shown: two).
  On Bitbrains' business VMs it misses the margin, also with the 100 VMs of the new data, where it has #measured(r, "workloads-1", "bitbrains-100", shown: three). So the claim #verdict(r, "workloads-1"). A miss is our model's, and does not show that the thesis's would miss too.

  *The job model fits our one long sequencing log, and most batch logs.* On Mason, which is itself new data, its excess is #interval(claim(r, "workloads-2"), shown: three), against #measured(r, "workloads-2", "null", shown: two) for the naive model, which fails only on the arrivals.
  The two pipelines show little, since the naive model comes close there too. Over all batch logs the excess is #interval(claim(r, "workloads-3"), shown: three).
  On the new logs alone it is #interval(weighed(r, "workloads-3", "the new logs"), shown: three), which does not quite confirm the margin. The supplement asks whether schedulers behave alike on generated and real work.
])
