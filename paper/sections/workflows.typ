#import "../lib.typ": *
#let r = results("workflows")
#let n = r.numbers

= Workflows across domains

A workflow is a graph of tasks, each of which waits for its parents. Versluis @versluis-thesis calls for traces from several domains, since workflows and the best way to run them may differ between science, engineering and industry.
He also proposes TaskFlow @taskflow, which runs a task on slower, thriftier cores when its children would not have started sooner anyway. We use #n.traces.len() traces: WfInstances @wfcommons, an excerpt of Alibaba's batch jobs @alibaba-2018, and the others from the Workflow Trace Archive @workflow-trace-archive.
Of those, `wta-askalon-ee2` and `wta-galaxy` are the new data. Only the scientific traces name their applications, so the trace has to be the unit.

*Method.* A task $t$ with runtime $w_t$ has an earliest start $e_t$ and a slack:
$ e_t = max_(p "a parent of" t) (e_p + w_p), quad "slack"_t = min_(c "a child of" t) e_c - (e_t + w_t). $
TaskFlow runs it on an efficient core, which takes 41% longer for 39% of the energy, if the slack covers that. It spends any remaining slack on a lower frequency. Like the source, we measure the saving on unlimited cores, and in simulation.
The recorded arrivals are too brief or too sparse to schedule, so we draw whole workflows to one load, with a daily cycle and bursts of our choosing.
To compare domains, we run the seven autoscalers of Ilyushkin et al. @ilyushkin, in our interpretation of Versluis's code, and cross them with five policies for allocating tasks.

#plot(r, "savings", width: 92%)[TaskFlow's saving on each trace. The bands are the published ranges.]

#findings(r, () => [
  #let clear = n.simulated_saving.values().filter(each => each.low > 0).map(each => each.value)
  #let delays = n.taskflow.delay.values().sorted()
  *Slack saves energy on every trace but one, by very different amounts.* In simulation, #clear.len() traces clearly save, from #tenths(calc.min(..clear)) to #tenths(calc.max(..clear)), which is inside the published range. `wta-shell` is all pipelines, which have no slack.
  On unlimited cores one trace saves #measured(r, "workflows-4", "most", shown: pct), and most save less than any published figure. The source gives a range over workloads, and no average. Our test, which we fixed before adding the two new traces, is on the mean over traces, and that one trace stretches its interval to below zero: #interval(claim(r, "workflows-4"), shown: tenths) on unlimited cores, and #interval(claim(r, "workflows-5"), shown: tenths) in simulation.
  So both verdicts are #verdict(r, "workflows-5") about the average, although no trace loses energy. Workflows take at most #tenths(delays.at(-2)) longer, except in the trace that saves most, where they take #pct(delays.last()) longer. Simply filling the efficient cores first saves more on every trace, but with more delay on all but that one.
  Like the source, we count only the energy of busy cores. With idle ones at 30% of that power, the mean saving is #tenths(n.taskflow.saving_with_idle.values().sum() / delays.len()), and filling the efficient cores first no longer saves more on every trace.

  *Seven traces cannot tell whether the domain matters.* The Kolmogorov–Smirnov distance between the shapes of their workflows is #two(n.distances.between) for traces of two domains, and #two(n.distances.within) for traces of one, a difference of #interval(claim(r, "workflows-1"), shown: two). Autoscalers also rank differently from trace to trace, but we cannot tie that to the domain.
  Whether allocation and autoscaling interact is #verdict(r, "workflows-3") too. In the mean trace the interaction is #interval(claim(r, "workflows-3"), shown: tenths) of the slowdown. Most of that comes from `conpaas`, on the traces where its forecast, as we fit it, lags behind demand and tasks queue. Without it the figure is only #measured(r, "workflows-3", "without conpaas", shown: tenths).
])
