#import "../lib.typ": *
#let r = results("preference")
#let n = r.numbers

= Preference-based scheduling

Hwang et al. @hwang-preference run bags of very many independent tasks across clusters, grids and
clouds. They report that a platform affects each application differently, and that a scheduler gains
from preferences that reflect this. Their measurements are not public, so we use #if r.synthetic [synthetic traces in place of]
#n.applications.lotaru sequencing steps timed on five machines (Lotaru @lotaru-traces) and
#n.applications.gavel training jobs on three GPUs (Gavel @gavel-throughputs).
#if "lumos" in n.applications [The tests are confirmed on #n.applications.lumos Hadoop, Spark and Hive applications on twelve types of cloud VM (Lumos @lumos).]

== Method

In our interpretation, applications have equal quotas of cores. They take `turns` to claim a core on their favourite platform that still has one, or claim their whole quota in
order of `arrival`. Let application $a$ finish $x_(a p)$ tasks in a core-hour on platform $p$, which has $c_p$ cores. It ranks the platforms not at all, by their `cpu` score, by its own `throughput` $x_(a p)$, or by
its `affinity`, which is its comparative advantage:
$ s_(a p) / (sum_b s_(b p)), quad "where" s_(a p) = x_(a p) / (sum_q c_q x_(a q) \/ sum_q c_q). $
With turns, a shared ranking gives everyone an equal slice, so `cpu` and `none` are one baseline. Our own scheduler, `lp`, follows the linear programme that bounds the makespan $T$ for bags of $n_a$ tasks:
$ min T quad "such that" quad sum_p x_(a p) y_(a p) >= n_a quad "and" quad sum_a y_(a p) <= c_p T, $
where $y_(a p)$ is the time of the cores that $a$ gets on $p$.

For each trace we draw #n.mixes mixes of three applications with equal work, and make each machine a cluster, grid or cloud at random. #if r.synthetic [Queue waits,
wall times, failure rates, boot times and prices are assumed.] else [Queue waits come from two batch logs; wall times, failure rates, boot times and prices are assumed.] Bags are simulated as flows,
which in one check differ from a task-level model by #tenths(calc.abs(n.mode_error)) in makespan. Applications that run the same program are not independent, so the program is the unit of every interval. An application's slowest and fastest machine are those of the _other_ programs, so that noise cannot pass for an effect. The test of resource use works on ranks, so that no single application decides it.

== Results

#claims-table(r)[Preferences, on each trace.]

#plot(r, "mixes", width: 94%)[Makespan, fairness and cost over the mixes. Boxes hold half of them,
  and whiskers 90%. The bound allows for no delays or failures.]

#let saved(trace, preference, scheduler: "turns") = tenths(n.savings.find(each => (
  (each.trace, each.scheduler, each.preference) == (trace, scheduler, preference)
)).value)
#let misled(error) = tenths(n.sensitivity.find(each => (
  (each.trace, each.policy, each.profile_error) == ("lotaru", "affinity", error)
)).value)
#let errors = n.sensitivity.map(each => each.profile_error).dedup().sorted()
#let error = errors.at(calc.quo(errors.len(), 2))

#findings(r)[
  *The platform matters, and on Lotaru much alike for all.* 
  On Lotaru one machine is the fastest for #pct(n.fastest.lotaru.share) of the applications, and the CPU score alone predicts #pct(n.explained.at("CPU score")) of what machines do to a held-out application's
  log runtime.

  *Favourites gain less than comparative advantage.* Most applications want the same machine. Following `throughput` saves #saved("lotaru", "throughput") of the makespan on Lotaru and #saved("gavel", "throughput") on Gavel.
  `affinity` saves #saved("lotaru", "affinity") and #saved("gavel", "affinity"), which is most of the #saved("lotaru", "none", scheduler: "lp") and #saved("gavel", "none", scheduler: "lp") that `lp` saves.
  It needs accurate profiles: on a quarter of Lotaru's mixes, a lognormal error of σ = #error in the throughputs takes its saving from #misled(0) to #misled(error).
]

#ranking(r)[The policies on disjoint groups of Lotaru's and Gavel's applications, each with equal work.]
