#import "../lib.typ": *
#let r = results("telemetry")
#let n = r.numbers

= Jobs and machines together

Versluis et al. @lisa-analysis argue that a cluster's job records and its machine metrics should be
read together, and at a fine grain. Their measurements were not at hand. We use #n.emmy.jobs jobs on
the Emmy cluster @clustercockpit (#num(n.emmy.readings) readings from #n.emmy.nodes nodes), and #n.lisa.days later
days of their cluster, Lisa (#num(n.lisa.tasks) tasks on #n.lisa.nodes nodes), with its power meter @atlarge-traces.
Both claims are made in words, so the tests are ours.

== Method

A reading $x_t$ is an _anomaly_ if it lies five standard deviations from the mean of the ten before it:
$ |x_t - "mean"(x_(t-10), ..., x_(t-1))| >= 5 "sd"(x_(t-10), ..., x_(t-1)). $
The deviation has a floor of 1% of the series' mean size. An anomaly is _hidden_ if the ten-minute interval that holds it is no anomaly by the same rule. We also measure how much of a six-hour peak's height above the mean is lost, when an interval keeps its mean or one snapshot.
For power, we replay Lisa's tasks on its nodes. With $N$ busy nodes, $C$ allocated cores and a CPU use $u_n$ on node $n$, we fit
$ hat(P) = beta_0 + underbrace(beta_1 N + beta_2 C, "job records") + underbrace(beta_3 sum_n u_n + beta_4 sum_n sqrt(u_n), "machine metrics"), quad beta >= 0, $
to the meter, with either pair of terms or both. Each day is predicted from the others. Readings of zero watts have no relative error, and are left out.

== Results

#claims-table(r)[Jobs and machines.]

#plot(r, "meter")[Lisa's meter against models that did not see the day they predict, in ten-minute
  means. The errors are taken over single readings; a dot is a day.]

#let error(model, split: "held_out") = tenths(n.errors.at(model).at(split))
#let hidden(reading, what) = interval(n.hidden.at(reading).at(what), shown: pct)
#let perfect = n.longest_delay.at("perfect forecast")
#let usual = n.longest_delay.at("the usual day")
#let elsewhere = n.other_weeks.at("the usual day")

#data-table(
  r,
  ([Readings], [Anomalies hidden], [Height of peaks lost]),
  n.hidden.keys().map(key => (key, hidden(key, "anomalies"), hidden(key, "peaks"))),
)[Losses at ten minutes, with 95% intervals.]

#findings(r)[
  *Sampling.* What a coarse grain hides depends on what is looked for, and on how the readings are taken.
  Ten-minute means hide #pct(n.hidden.at("Emmy, means").anomalies.value) of Emmy's anomalies and
  #pct(n.hidden.at("Emmy, means").peaks.value) of its peaks' height; snapshots lose
  #pct(n.hidden.at("Emmy, snapshots").peaks.value) of that height. These anomalies are statistical:
  a job's regular pause can be one, and neither trace says which were faults. Means of synthetic white noise
  would hide #pct(n.noise.anomalies) of its anomalies and #pct(n.noise.peaks) of its peaks' height.

  *Power.* The mean error against the meter is #error("both") with both kinds of data,
  #error("CPU use") with CPU use alone and #error("job records") with job records alone. A constant
  errs by #error("constant"), and the linear model that comes with the trace by
  #error("topology file"). Fitted on the first days only, the full model errs by
  #error("both", split: "ahead") on the rest. Within one Emmy job, a node's mean power
  is up to #pct(n.power_spread) from the job's, which no job record shows.

  *Carbon.* On the Dutch grid @carbon-nl, Lisa's #num(n.footprint.measured.energy_kwh) kWh caused
  #num(n.footprint.measured.carbon_kg) kg of CO#sub[2], of which the model gives
  #pct(n.footprint.tasks.carbon_kg / n.footprint.measured.carbon_kg) to the tasks. Holding each @wait-awhile for
  up to #perfect.bound_h hours, after which it may have to queue, saves #tenths(perfect.saved_share) of the tasks'
  part with a perfect forecast and #tenths(usual.saved_share) with the usual daily cycle as the
  forecast. The latter is #tenths(usual.saved_share_of_cluster) of the cluster's emissions, for a mean
  delay of #num(usual.mean_delay_s / 3600) hours. In #elsewhere.count other weeks of that year it
  saves from #tenths(elsewhere.min) to #tenths(elsewhere.max) of the tasks' part.
]
