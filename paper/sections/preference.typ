#import "../lib.typ": *
#let r = results("preference")
#let n = r.numbers

= Preference-based scheduling

Hwang et al. @hwang-preference run bags of very many independent tasks across clusters, grids and clouds. They report that a platform affects each application differently, by its use of resources, and that a scheduler should
reflect this. We read that as a gain over scheduling without preferences. Their measurements are not public. We use #if r.synthetic [synthetic traces in place of] #n.applications.lotaru sequencing steps that were timed on five machines (Lotaru @lotaru-traces), and
#n.applications.gavel training jobs on three GPUs (Gavel @gavel-throughputs).
#if "lumos" in n.applications [The new data are #n.applications.lumos Hadoop, Spark and Hive applications on twelve types of cloud VM (Lumos @lumos).]

*Method.* In our interpretation, applications have equal quotas of cores, and take turns to claim a core on their favourite platform that still has one. Let application $a$ finish $x_(a p)$ tasks in a core-hour on platform $p$, which has $c_p$ cores.
It ranks the platforms by their CPU's specification, which under turns is the same as having no preference, or by its own `throughput` $x_(a p)$. We add `affinity`, a rule of comparative advantage:
$ s_(a p) / (sum_b s_(b p)), quad "where" s_(a p) = x_(a p) / (sum_q c_q x_(a q) \/ sum_q c_q). $
For each trace we draw #n.mixes mixes of three applications with equal work, and measure the makespan, which is the time until all are done. The machines of Lotaru and Gavel become clusters, grids or clouds at random.
Queue waits come from two batch logs, while wall times, failure rates and boot times are assumed. The program is the unit of every interval.
An application's slowest and fastest machine are those of the _other_ programs, so that noise cannot pass for an effect.

#plot(r, "savings", width: 92%)[Makespan saved by preferences, against the same scheduler without them. Under `arrival`, each application claims its whole quota in order of arrival. `lp` is a linear programme of ours.]

#findings(r, () => [
  #let saved(trace, preference) = tenths(n.savings.find(each => (
    (each.trace, each.scheduler, each.preference) == (trace, "turns", preference)
  )).value)
  *The hardware matters, and more to some applications than to others.* On Lotaru the slowest machine takes #measured(r, "preference-1", shown: two) times as long as the fastest, and on Lumos #measured(r, "preference-1", "lumos", shown: two) times.
  The most sensitive third of Lotaru's applications is slowed #measured(r, "preference-2", shown: two) times as much as the least sensitive.
  Whether their use of resources is the cause is #verdict(r, "preference-4"). It explains #interval(claim(r, "preference-4"), shown: pct) of the differences on Lotaru, although on Lumos it explains #interval(weighed(r, "preference-4", "lumos"), shown: pct) of their ranks, and #interval(weighed(r, "preference-4", "lumos, effects not ranked"), shown: pct) without ranking.

  *Preferences help by a few percent.* Following `throughput` shortens the makespan by #interval(claim(r, "preference-3"), shown: tenths) on Lotaru, and by #measured(r, "preference-3", "lumos", shown: tenths) on Lumos. Gavel has too few programs to tell, and on Lotaru the gain is not clear if applications claim their cores in order of arrival.
  The gain is small because most applications want the same machine: on Lotaru, one is the fastest for #pct(n.fastest.lotaru.share) of them.
  Comparative advantage saves #saved("lotaru", "affinity") there, since it asks who loses least on a slower machine. It needs accurate profiles, as the supplement shows.
])
