#import "../lib.typ": *
#let r = results("backfilling")
#let n = r.numbers

= Backfilling with predicted runtimes

A batch scheduler may let a job overtake others if it will be gone before its cores are needed. That is _backfilling_, and its usual form, EASY @lifka, protects only the first job in the queue. It needs runtimes, and users' requests are poor guesses at them @mualem-feitelson.
Tsafrir, Etsion and Feitelson @tsafrir @tsafrir-journal predict them from history; with the shortest jobs backfilled first, their scheduler is called EASY++. Cao @workload-thesis proposes User-Trust, and reports better accuracy, wait and slowdown than with their predictor in a trace-driven simulation, and better wait and slowdown on a private gene-sequencing log and on a model of it.

*Method.* Let $r_j$ and $q_j$ be the runtimes and requests of a user's finished jobs, of which job $n$ is the latest. For a new request $q$ the predictions are
$ p_"Tsafrir" = (r_n + r_(n-1)) / 2, quad p_"Trust" = q (sum_j w_j r_j \/ q_j) / (sum_j w_j). $
Neither may exceed $q$, and a job that outlives its prediction has it raised to $q$. The abstract gives no weights $w_j$, so we try three families, and judge each log with the weights that do best on other logs.
Accuracy is $min(p, r) \/ max(p, r)$. Bounded slowdown is (wait + runtime) / runtime, with runs under 10 s counted as 10 s.

We replay #num(n.jobs) jobs from #(n.logs + n.new_logs) machines, most of them in one archive @parallel-workloads-archive. Of these, #n.new_logs are new data, and Mason's genomics jobs are the nearest to the thesis's own.
A schedule is chaotic @tsafrir-shaking, so we average replays whose loads differ by up to #pct(n.nudge). Ratios are geometric means over logs.

#plot(r, "trust", width: 94%)[Tuned Trust over Tsafrir's predictor under EASY. The logs from `hpc2n` down are the new data. Atlas hardly queues, so only its accuracy counts.]

#findings(r, () => [
  #let less(id, ..name) = measured(r, id, ..name, shown: x => pct(1 - x))
  *Tsafrir's result holds.* On the four logs of the published table, EASY++ cuts EASY's mean wait by #less("backfilling-5") and its slowdown by #less("backfilling-6"), as published. On the new logs it cuts the wait by #less("backfilling-5", "the new logs").
  The means hide a cost: on the #n.logs logs of the design, the longest wait grows by a factor of #num(n.longest_wait_growth.min) to #num(n.longest_wait_growth.max).

  *On real logs under EASY, Trust gives no shorter waits than Tsafrir's predictor.* Against that predictor as published, untuned, Trust has #interval(claim(r, "backfilling-1"), shown: three) times its accuracy. This edge came only once we had tuned Trust, to use the last job alone, and the new logs do not confirm it. So the claim is #emph(claim(r, "backfilling-1").verdict). The edge also goes if the length of Tsafrir's memory is tuned too.
  Over the logs, Trust's mean wait is #interval(claim(r, "backfilling-2"), shown: two) times as long, and on the new ones clearly longer. Its slowdown is #interval(claim(r, "backfilling-3"), shown: two) times as large.
  The data leave room for a gain on a few single logs, and with the shortest jobs backfilled first, at #interval(weighed(r, "backfilling-2", "shortest backfilled first"), shown: two) times the wait.

  *Only a revised test shows a gain on synthetic jobs that may change width.* The thesis's jobs may, and those of the real logs may not. On such jobs from our models of two short pipelines, Trust cuts the wait by #less("backfilling-4") and the slowdown by #less("backfilling-4", "moldable, bounded slowdown"). Tsafrir's predictor does as well on waits once its memory is tuned.
  With rigid tasks Trust gains #less("backfilling-4", "rigid"), and on a model of Mason nothing. Before we tuned it, Trust lost on jobs that may change width, and no new data confirm the gain. So this claim is #emph(claim(r, "backfilling-4").verdict) too.

  *A simple queueing model underestimates these waits.* The thesis relates its jobs to resources by queueing theory, for which we take the M/G/$c$ queue. Its formula agrees with our simulator where its assumptions hold.
  On the logs of the design, whose rigid jobs come in bursts and differ in width, EASY's mean wait is at least #num(n.over_theory.min, digits: 1) times the formula's. That tests no claim of the thesis.
])
