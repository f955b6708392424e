#import "../lib.typ": *
#let r = results("telemetry")
#let n = r.numbers

= Jobs and machines together

Versluis et al. @lisa-analysis argue that a cluster's job records and its machine metrics should be read together, and at a fine grain. We phrased two claims from that.
Their measurements were not at hand. We use #n.days later days of their cluster, Lisa, with its power meter @atlarge-traces, and #n.emmy.jobs jobs on #n.emmy.nodes nodes of the Emmy cluster @clustercockpit.

*Method.* We replay Lisa's #num(n.lisa.tasks) tasks on its nodes. With $N$ busy nodes, $C$ allocated cores and a CPU use $u_n$ on node $n$, we fit
$ hat(P) = beta_0 + underbrace(beta_1 N + beta_2 C, "job records") + underbrace(beta_3 sum_n u_n + beta_4 sum_n sqrt(u_n), "machine metrics"), quad beta >= 0, $
to the meter, and predict each day from the others. To test the grain, we call a reading an _anomaly_ if it lies five standard deviations from the mean of the ten before it.
It is _hidden_ if the ten-minute mean that holds it is no anomaly by the same rule. Synthetic white noise is the null.

#plot(r, "meter", width: 92%)[Lisa's meter against models that did not see the day they predict. On the right, a dot is a day.]

#findings(r, () => [
  #let error(model) = tenths(n.errors.at(model).held_out)
  *Machine metrics more than halve the error on Lisa.* The model errs by #error("job records") with job records alone, and by #error("both") with both kinds of data. On Emmy the ratio is #measured(r, "telemetry-2", "Emmy", shown: two).
  The linear model that comes with Lisa's trace errs by #error("topology file"), so a simulator's power model is worth fitting to a meter.

  *Our test of coarse sampling shows nothing.* Ten-minute means hide #measured(r, "telemetry-1", shown: pct) of Emmy's anomalies, but also #tenths(n.noise.anomalies) of those of white noise.
  Much is lost, but neither trace says which anomalies were faults, so we cannot tell whether it mattered.
])
