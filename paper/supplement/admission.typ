#import "../lib.typ": *
#let r = results("admission")
#let n = r.numbers

= Cluster admission

#claims-table(r)

#let (replay, model) = (n.replay.name, n.model.name)
#let (on-replay, on-model) = (n.replay, n.model)
#let at-sla(experiment, name) = n.at_sla.find(row => (row.experiment, row.method) == (experiment, name))

#let points(x) = if x == none { "n/a" } else { num(100 * x, digits: 1) }
#let overflow(data) = n.overflows.find(row => row.data == data and row.bound == "cantelli")

== Utilisation at the SLA

A policy's settings come from pilots on other seeds, and on the model so does the slope of its line. All policies share their workloads, and an interval is a bootstrap over batches of those.
A few rare workloads cause most failures, and a sample that lacks them gives too narrow an interval. To save time, a deployment's forecast is reused until the evidence about it has grown by a tenth.

#data-table(
  r,
  ([Policy], [Model (synthetic)], [Runs], [Replay], [Runs]),
  n.at_sla.filter(row => row.experiment == model).map(row => (
    raw(row.method),
    ..(row, at-sla(replay, row.method)).map(each => (
      [#interval((value: each.utilization, ..each), shown: points)#if each.extrapolated [, extrapolated]],
      num(each.runs),
    )),
  )),
)[Utilisation at the SLA, in percent. `cantelli+k` has k pseudo-observations of each newcomer.]

#findings(r, () => [
  *The bounds are margins, and no guarantees.* On the model, `hoeffding-bernstein` meets the SLA at a stated risk of #pct(on-model.dials.hoeffding-bernstein).
  Where Cantelli's bound states a risk of #pct(overflow(model).risk), #pct(overflow(model).overflows, digits: 2) of the model's clusters overflow, and #pct(overflow(n.history).overflows, digits: 2) of the trace's.

  *We do not have the level of Dierks et al.* Our threshold meets the SLA at #num(on-model.dials.threshold) cores, where we recall #num(n.recalled_threshold), and with it a gain of #points(n.recalled_gain) points for `cantelli`.
  So we test the gaps between policies, and neither their levels nor the recalled size.

  *Azure's packing trace cannot decide.* Its samples @protean @cospot have lost most of their scale-outs. There a plain threshold
  fills #pct(n.control.utilization) of the cluster with #num(n.control.failures) failures in #num(n.control.scale_outs) scale-outs, which are too few to measure the SLA by.
])

#ranking(r)[The built-in policies in `schedlab benchmark admission`.]
