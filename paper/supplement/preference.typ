#import "../lib.typ": *
#let r = results("preference")
#let n = r.numbers

= Preference-based scheduling

#claims-table(r)

== The bound, and wrong profiles

Our own scheduler, `lp`, follows the linear programme that bounds the makespan $T$ for bags of $n_a$ tasks:
$ min T quad "such that" quad sum_p x_(a p) y_(a p) >= n_a quad "and" quad sum_a y_(a p) <= c_p T, $
where $y_(a p)$ is the time of the cores that $a$ gets on $p$.

Bags are simulated as flows, which in one check differ from a task-level model by #pct(calc.abs(n.mode_error), digits: 2) in makespan.

#plot(r, "sensitivity", width: 92%)[Savings in makespan when each throughput that a policy sees is off by a lognormal factor. These are the first quarter of the mixes.]

#ranking(r)[The policies on disjoint groups of Lotaru's and Gavel's applications, each with equal work.]
