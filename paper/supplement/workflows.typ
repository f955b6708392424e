#import "../lib.typ": *
#let r = results("workflows")
#let n = r.numbers

= Workflows

#claims-table(r)

== Each trace by itself

#data-table(
  r,
  ([Domain], [Trace], [Workflows], [Tasks], [Runtime (s)], [Critical path (s)], [Parallelism], [Pipeline]),
  n.traces.map(t => (
    t.domain, raw(t.trace), num(t.workflows), num(t.tasks), sig(t.mean_runtime_s),
    sig(t.critical_path_s), num(t.parallelism), pct(t.pipeline),
  )),
  labels: 2,
)[Each trace's median workflow, and the share of its tasks that are steps of a pipeline.]

Each trace's workflows are drawn #n.draws times over #n.days days, with a daily cycle and fourfold bursts of our choosing, at a mean of #num(n.busy_cores) busy cores.
For autoscaling, #listed(n.large.map(raw)) get #n.large_draws draws, which are large and much alike. A run has up to #num(n.most_tasks) tasks. No workflow is left out, and an Alibaba task stands for one of its instances.

Every 30 s an autoscaler sees the demand, which is the cores of running and ready tasks, and supplies up to #num(n.most_cores) cores. Versluis's code also counts blocked tasks as demand.
`react` follows demand, `adapt` its slope, `hist` its usual level at that hour, `reg` a regression and `conpaas` an autoregression. `plan` and `token` look ahead through the graphs.

#plot(r, "ranking")[Autoscalers by trace, with tasks served first come, first served. Mismatch is our sum of
  normalised shortfall and surplus; slowdown is makespan over critical path. Lower is
  better.]

#data-table(
  r,
  ([Trace], [Interaction], [Saving, static], [Saving, simulated]),
  n.static_saving.keys().map(name => (
    raw(name),
    ..(n.interaction, n.static_saving, n.simulated_saving).map(each => each.at(name)).map(e => (
      if e.low == none { tenths(e.value) } else { interval(e, shown: tenths) }
    )),
  )),
)[Each trace by itself. Intervals are over its draws, or for the static saving over its workflows. The interaction is from up to #n.crossed_draws draws, and has an interval from three on.]

#findings(r, () => [
  #if n.least_slowdown.len() == 1 [By slowdown, #raw(n.least_slowdown.first()) is the best autoscaler on every trace.]
  Filling the efficient cores first, whatever the slack, saves #pct(n.efficient_first.saving.min) to #pct(n.efficient_first.saving.max) of the energy, for #pct(n.efficient_first.delay.min) to #pct(n.efficient_first.delay.max) more makespan.
])

== Transfers and planners

TaskFlow takes a task's output to reach its children at once. WfInstances records file sizes, and so do the generated workflows @pegasus-workflows that come with
WorkflowSim. If every task has a machine of its own, transfers move the critical path, and with it the slack.

#let bandwidths = n.transfers.map(row => row.bandwidth_mb_per_s).dedup()
#data-table(
  r,
  ([Trace], [Measure], ..bandwidths.map(b => if b == none [No transfers] else [#num(b) MB/s])),
  n.transfers.map(row => row.trace).dedup().map(name => {
    let rows = n.transfers.filter(row => row.trace == name)
    (
      ([#raw(name)#if name == "pegasus-dax" [ (generated)]], [Growth of the median critical path], ..rows.map(row => tenths(row.path_growth))),
      ([], [Saving in all], ..rows.map(row => tenths(row.saving))),
      ([], [Saving in the mean workflow], ..rows.map(row => tenths(row.mean_saving))),
      ([], [Tasks given another setting], ..rows.map(row => tenths(row.tasks_changed))),
      ([], [Longest delay if ignored], ..rows.map(row => tenths(row.max_delay_if_blind))),
    )
  }),
  labels: 2,
)[TaskFlow's static saving if it allows for transfers, and the most by which it delays a workflow if it does not. One large workflow has most of the energy of `pegasus-dax`.]

#findings(r, () => [
  Even at the lowest bandwidth, ignoring transfers delays no workflow by more than #tenths(calc.max(..n.transfers.map(row => row.max_delay_if_blind))).
  A transfer uses up slack only by as much as it is longer than those of the child's other parents, and siblings tend to send alike.
  Here transfers neither compete for the network nor cost energy.
])

#plot(r, "planners", width: 90%)[The applications for which another planner than HEFT is chosen, on the held-out platforms.]<planners>

We also ask whether the best planner for unlike machines differs by application. Heterogeneous earliest finish time (HEFT) @heft takes the tasks by falling upward rank,
$ "rank"(t) = overline(w)_t + max_(c "a child of" t) (overline(d)_(t,c) + "rank"(c)), $
where $overline(w)$ is a runtime averaged over the machines and $overline(d)$ the time of a transfer. It inserts each where it would finish first.
Critical path on a processor (CPOP) keeps that path on one machine, and min-min and max-min @braun go level by level with short or long tasks first. Each workflow runs alone on
#n.platforms random platforms. Half of them choose an application's planner, and the other half set it against HEFT.

#findings(r, () => [
  HEFT itself is chosen for #n.heft_chosen of the #n.applications groups of workflows. Of the others (@planners), the chosen planner is clearly better than HEFT for #if n.beats_heft.len() == 0 [none] else [#n.beats_heft.len()]#if n.beats_heft.len() > 0 [:
    #listed(n.beats_heft.map(row => [#raw(row.best) on #row.application, by #tenths(1 - row.value)]))].
])

== The benchmarks

A reader's own policy is ranked among these. No verdict rests on them.

#ranking(r, name: "benchmark_orders")[Orders of the queue, on 64 cores at 70% load.]
#ranking(r, name: "benchmark_autoscalers")[Autoscalers.]
#ranking(r, name: "benchmark_planners")[Planners.]
