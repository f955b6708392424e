#import "../lib.typ": *
#let r = results("green")
#let n = r.numbers

= Green placement

#claims-table(r)

== The trace's profile, and the trials

#plot(r, "tasks")[The sizes of jobs, and the requests, use and durations of their tasks. Use comes from a small excerpt.]

Each of #n.trials trials learns its groups from its own quarter of the trace, and is judged on the windows of time outside that quarter. Neighbouring trials overlap, so they form four blocks, each with its own order of the machines.
Intervals cover both blocks and windows. The other interpretations are replayed for one trial of each block.

#findings(r, () => [
  In single trials the method saves from #tenths(n.ward_range.min) to #tenths(n.ward_range.max) of first fit's energy. In the median trial, the groups of Ward's method and of k-means differ by #pct(calc.abs(n.median_over_kmeans), digits: 2) in energy.
  Ward's mean is lower through a few trials in which our rule for matching sends the largest group of jobs to machines poor in memory, which says little about the hierarchy.
])

#ranking(r)[The placements on parts of the cell, with the numbers of groups tuned. Ratio fit without clusters is not among them. No verdict rests on this.]
