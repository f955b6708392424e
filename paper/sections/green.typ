#import "../lib.typ": *
#let r = results("green")
#let n = r.numbers
#let o = n.options
#let run(policy) = n.policies.find(row => row.placement == policy)
#let saved(name) = tenths(n.savings.at(name).value)

= Green placement by clustering

Jivrajani et al. @jivrajani cluster the jobs and the machines of Google's 2011 trace @google-2011
hierarchically, and place each job on a well-fitting machine of the group that suits it, so that
other machines can sleep. We know of no published saving or power model; the thresholds and the
model here are ours.

== The trace's profile

The source also offers a statistical profile of the trace. In our #num(n.hours, digits: 1) hours, #num(n.jobs) jobs run on machines of #n.machine_shapes shapes. The median job has #num(n.median_tasks) task, yet the largest hundredth of the jobs hold #pct(n.in_largest_jobs) of all tasks.
Of the tasks in jobs of several, #measured(r, "green-1-batches", shown: pct.with(digits: 2)) are within a tenth of their job's median request, which is what allows batching. Tasks use #pct(n.use_ratios.cpu) of the CPU and #pct(n.use_ratios.memory) of the memory that they request.

#plot(r, "tasks")[The sizes of jobs, and the requests, use and durations of their tasks.]

== Method

#algorithm[Clustered placement, in our interpretation. For any amount of CPU and memory, $rho = "memory" \/ ("CPU" + "memory")$.][
  + Cluster the jobs into #o.job_groups groups by the standardised logarithms of their requests, and the machines into #o.machine_groups by their sizes, with Ward's method @ward.
  + Match each group of jobs to the group of machines that is large enough and nearest in $rho$.
  + Place a task in its matched group if there is room, and otherwise elsewhere. Prefer machines in use. Among those, take the one with the least $|rho_"free room" - rho_"task"|$ (_ratio fit_).
  + Collect arrivals for #n.batch_s s, and let a job's like tasks fill one machine before the next is chosen.
] <clustered>

We set @clustered against first fit, best fit, round robin, and itself with groups from k-means @lloyd. We replay #num(run("first-fit").runs) runs of tasks on #num(n.machines) machines for
#num(n.hours, digits: 1) hours, without migration. Google over-commits @reiss: requests average #pct(n.requested.cpu_requested) of the cell's CPU and #pct(n.requested.memory_requested) of its
memory. So each machine accepts #o.overcommit times its size, and a task uses #pct(o.use_ratio) of the CPU that it requests. A machine with CPU capacity $C$, of which a share $u$ is used, draws
$ P = P_"peak" C (#o.idle_share + #(1 - o.idle_share) u), $
where $P_"peak"$ is #num(o.peak_w) W, and nothing once it has been empty for #num(o.sleep_after_s) s. The trace's sizes are normalised, so only ratios of energy carry over.
Each of #n.trials trials learns its groups from its own quarter of the trace, and is judged on the windows of time outside that quarter. Neighbouring trials overlap, so they form four blocks, one for each separate quarter and each with its own order of the machines. Intervals cover both blocks and windows. The other interpretations are replayed for one trial of each block. The main interpretation is confirmed on seven hours of day 14, whose files lack the tasks that run through all of them.

== Results

#claims-table(r)[Green placement.]

#plot(r, "savings", width: 92%)[Energy saved over first fit for each unit of work, with 95% intervals
  over trials and windows.]

#findings(r)[
  *The method saves a few percent, but not by clustering.* It saves #measured(r, "green-3", shown: tenths) over first fit, from #tenths(n.ward_range.min) to #tenths(n.ward_range.max) in single trials, and
  #tenths(weighed(r, "green-3", "over round-robin").value) over round robin. Ratio fit without any clusters saves #saved("ratio fit, no clusters"), because it lets CPU and memory run out together.
  The cell is nearly full of requests, so no policy can switch many machines off.

  *The hierarchy shows no advantage.* Machines come in a few models, and their groups are clear, with a silhouette of #two(weighed(r, "green-1", "machines").value). The jobs form one cloud. In the median trial Ward's groups save
  #tenths(n.median_over_kmeans) over those of k-means. #if r.claims.first().data == "google-2011" [The mean is lower through a few trials in which our rule for
  matching sends the largest group of jobs to machines poor in memory, which says little about the hierarchy.] Ward's method costs more than k-means for a given number of groups. If that number must be found too, it computes only
  #two(weighed(r, "green-4", "jobs, trying 2 to 10 groups").value) times as many distances, since one tree serves every number. On the machines the factor is #two(weighed(r, "green-4", "machines").value).
]

#ranking(r)[The placements on parts of the cell, with the numbers of groups tuned. No verdict rests on this.]
