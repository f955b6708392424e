#import "../lib.typ": *
#let r = results("backfilling")
#let n = r.numbers

= Backfilling

#claims-table(r)

== Other interpretations of Trust

#plot(r, "overall", width: 92%)[Trust over Tsafrir's predictor, in other interpretations and at other loads. The log is the unit of each interval.]

Our logs are later versions of those in Tsafrir's table, and as there, CTC has 512 cores. EASY's mean wait on them is
#listed(n.easy_over_published.pairs().map(((log, factor)) => [#two(factor) (#raw(log))])) times the published one. So we test the ratio, and not the waits.

== The queueing model

#plot(r, "queueing", width: 92%)[The M/G/$c$ formula against simulation. Left: the synthetic queue that it assumes. Right: the first five logs.]

Our formula is Erlang's mean wait at $c$ servers, times $(1 + "variance" \/ "mean"^2) \/ 2$ of the runtimes. It has one server for each job of mean width that the machine holds.

== A predictor of our own

Our predictor is $p = q dot Q_alpha (r_j \/ q_j)$, a weighted quantile over the user's last 24 jobs. Each weighs 0.8 times the next, four times more if it had the same request, and again if it had the same width.
That form was fitted to KTH-SP2 and SDSC-SP2, with more effort than its rivals got (@choices). Those are two of the ranking's three logs, so it favours ours.
#let over-easy(trace) = {
  let of(method) = n.by_log.find(row => row.method == method and row.trace == trace).value
  two(of("our quantile, shortest first") / of("EASY++"))
}
#findings(r, () => [
  Even so, it shows no clear lead. Its slowdown is #over-easy("kth-sp2") times that of a tuned EASY++ on KTH-SP2, and #over-easy("sdsc-sp2") times on SDSC-SP2. On CTC-SP2, which had no part in the choice, it is #over-easy("ctc-sp2") times.
])

#ranking(r)[Backfilling methods, each tuned on the first windows of KTH-SP2, SDSC-SP2 and CTC-SP2.]
