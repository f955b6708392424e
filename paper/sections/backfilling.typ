#import "../lib.typ": *
#let r = results("backfilling")
#let n = r.numbers

= Backfilling with predicted runtimes

A batch scheduler may let a job overtake others if it will be gone before its cores are needed. That takes runtimes, and users' requests are poor guesses at them @mualem-feitelson.
Tsafrir, Etsion and Feitelson @tsafrir @tsafrir-journal predict them from history. Cao @workload-thesis proposes User-Trust, and reports better accuracy, wait and slowdown on a private gene-sequencing log.

== Method

#algorithm[Backfilling by the Extensible Argonne Scheduling System (EASY) @lifka, whenever a job arrives or ends.][
  + Start jobs from the head of the queue while they fit.
  + Find the _shadow time_ at which, by the predictions, the next job fits, and the _extra_ cores that it then leaves over.
  + Start any later job that fits now, and either is predicted to end by the shadow time or needs only extra cores.
] <easy>

In @easy, a job that outlives its prediction $p$ has it raised to its request $q$. Let $r_j$ and $q_j$ be the runtimes and requests of the same user's finished jobs, of which job $n$ is the latest. Then
$ p_"Tsafrir" = (r_n + r_(n-1)) / 2, quad p_"Trust" = q (sum_j w_j r_j \/ q_j) / (sum_j w_j), $
and neither may exceed $q$. The second is our interpretation. The source gives no weights $w_j$, so we try geometric ones, linear ones and the requests themselves, and judge each
log with the family and parameter that do best on the other logs. Tsafrir's predictor, with the shortest jobs tried first in step 3, is called EASY++.
Accuracy is $min(p, r) \/ max(p, r)$, averaged over the job's time in the system if $p$ is raised. Bounded slowdown is (wait + runtime) / runtime, with runs under 10 s counted as 10 s.

We replay #num(n.jobs) jobs of #(n.logs + n.new_logs) logs, most of them from one archive @parallel-workloads-archive. Of these, #n.new_logs had no part in the design, and get the predictors that do best on the first #n.logs. We also replay the tasks of two sequencing pipelines @sizey. A schedule is chaotic @tsafrir-shaking, so a verdict averages replays whose loads
differ by up to #pct(n.nudge): #n.replays for Trust, and #n.easy_replays for EASY++. Ratios are geometric means over logs. For Trust the log is the unit of the interval; for Tsafrir's own four logs we resample paired windows.

== Results

#claims-table(r)[Backfilling. Claims 1 to 4 are the thesis's, and 5 and 6 are Tsafrir's.]

#plot(r, "trust", width: 92%)[Tuned Trust over Tsafrir's predictor under EASY, with 95% intervals. The load is a factor on the rate of arrivals.]

#let growth = n.longest_wait_growth

#findings(r)[
  *Tsafrir's result.* Depending on the log, a job uses on average #pct(n.share_used.min) to #pct(n.share_used.max) of its request, so there is much to gain.
  EASY++ cuts the mean wait by #pct(1 - claim(r, "backfilling-5").measured) on the four logs of the published table, and the claim is #verdict(r, "backfilling-5").
  As in that table, CTC has 512 cores here. Our logs are later versions, and EASY's mean wait on them is
  #listed(n.easy_over_published.pairs().map(((log, factor)) => [#two(factor) (#raw(log))])) times the published one. So we test the ratio, and not the waits.
  #if growth.max != none and growth.max > 2 [The means hide a cost. Jobs that outlive their predictions hold back
    the head, and a log's longest wait is #sig(growth.min) to #sig(growth.max) times EASY's.]

  *Trust.* #if n.most_accurate == ("trust:0",) [The most accurate Trust keeps the user's last job alone, so its gain is none from averaging.]
  Waits differ much between logs. If these logs are taken as given, and only their windows are resampled, Trust's mean wait is #interval(weighed(r, "backfilling-2", "these logs, and no others"), shown: three) times Tsafrir's.
  A sequencing program nearly always makes the same request, so there Trust differs from Tsafrir's predictor in little but the length of its memory.
  The two pipelines' models come from under three days of data, so their waits are only illustrative.
]

#if n.recorded_share.min != none [
  *A model machine.* These replays, like the sources', treat a machine as one pool of cores that never stops. Under EASY their
  mean waits are #two(n.recorded_share.min)–#two(n.recorded_share.max) of those that the logs record. So the verdicts compare schedulers, and predict no site's waits.
]

== The queueing model

The thesis describes jobs and resources by queueing theory. Our interpretation is the M/G/$c$ queue: Erlang's formula for the mean wait at $c$ servers, times $(1 + "variance" \/ "mean"^2) \/ 2$ of the runtimes,
with one server for each job of mean width that the machine holds.

#plot(r, "queueing", width: 92%)[Theory against simulation. Left: the synthetic queue that the formula assumes. Right: the five logs.]

#findings(r)[
  The formula agrees with the simulator where its assumptions hold. On the logs it does not: EASY's mean wait is at least #sig(n.over_theory.min) times the formula's, since real jobs come in bursts and differ in width.
]

== All methods, ranked

Our predictor is $p = q dot Q_alpha (r_j \/ q_j)$, a weighted quantile over the user's last 24 jobs. Each weighs 0.8 times the next, four times more if it had the same request, and again if it had the same width.
That form was fitted to KTH-SP2 and SDSC-SP2, with more effort than its rivals got (@choices). Those are two of the ranking's three logs, so it favours ours.
#let on-ctc(method) = n.by_log.find(row => row.method == method and row.trace == "ctc-sp2")
#findings(r)[
  On CTC-SP2 alone, which had no part in that choice, its slowdown is #two(on-ctc("our quantile, shortest first").value / on-ctc("EASY++").value) of that of a tuned EASY++.
]

#ranking(r)[Backfilling methods, each tuned on the first windows of KTH-SP2, SDSC-SP2 and CTC-SP2.]
