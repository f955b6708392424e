#import "../lib.typ": *
#let r = results("green")
#let n = r.numbers

#let o = n.options

= Green placement by clustering

Jivrajani et al. @jivrajani profile Google's trace of 2011 @google-2011, and cluster its jobs and its machines hierarchically, which they call more efficient than k-means. They place each job on a well-fitting machine of the group that suits it, so that
other machines can sleep. We know of no published saving or power model. We use the first #num(n.hours, digits: 1) hours of their 29 days, and as new data seven hours of day 14, which omit the tasks that span all seven.

*The trace's profile.* In those first hours, #num(n.jobs) jobs run on #num(n.machines) machines of #n.machine_shapes shapes. The median job has #num(n.median_tasks) task, yet the largest hundredth of the jobs hold #pct(n.in_largest_jobs) of all tasks.
In jobs of several tasks, #measured(r, "green-1-batches", shown: pct.with(digits: 2)) of them are within a tenth of their job's median request, which is what allows batching. In a small excerpt, tasks use #pct(n.use_ratios.cpu) of the CPU and #pct(n.use_ratios.memory) of the memory that they request.

#algorithm[Clustered placement, in our interpretation. For any amount of CPU and memory, $rho = "memory" \/ ("CPU" + "memory")$.][
  + Cluster the jobs into #o.job_groups groups by the standardised logarithms of their requests, and the machines into #o.machine_groups by their sizes, with Ward's method @ward.
  + Match each group of jobs to the group of machines that is large enough and nearest in $rho$.
  + Place a task in its matched group if there is room, and otherwise elsewhere. Prefer machines in use. Among those, take the one with the least $|rho_"free room" - rho_"task"|$ (_ratio fit_).
  + Collect arrivals for #n.batch_s s, and let a job's like tasks fill one machine before the next is chosen.
] <clustered>

*Method.* The numbers of groups come from a co-author's code, which may predate the paper. We set @clustered against first fit, best fit, round robin, and itself with groups from k-means @lloyd. Google over-commits @reiss, so each machine accepts requests of #o.overcommit times its size. Nothing migrates.
A machine draws #pct(o.idle_share) of its peak power when idle, the rest in proportion to its use, and nothing once it has been empty for #num(o.sleep_after_s) s. Each of #n.trials trials learns its groups from a quarter of the hours, and is judged on the others.

#plot(r, "savings", width: 88%)[Energy saved over first fit for each unit of work.]

#findings(r, () => [
  *The method saves energy, but no more than its rule for fitting does alone.* It saves #interval(claim(r, "green-3"), shown: tenths) of first fit's energy, #measured(r, "green-3", "over round-robin", shown: tenths) of round robin's, and on day 14 #measured(r, "green-3", "day 14", shown: tenths) of first fit's.
  Ratio fit, which is our reading of the authors' own rule for fitting, saves #measured(r, "green-3", "without clusters", shown: tenths) without any clusters, and #measured(r, "green-3", "day 14, without clusters", shown: tenths) on day 14. It lets CPU and memory run out together, which plain best fit does not.
  The price is that a few tasks find no room, and wait up to #num(n.policies.find(row => row.placement == "clustered").max_wait_s / 3600, digits: 1) hours. In the first hours, requests average #pct(n.requested.cpu_requested) of the cell's CPU, so no policy can switch many machines off.

  *The hierarchy is cheaper only for some questions.* We read "more efficient" as fewer distances computed. For five groups of jobs, Ward's method computes #measured(r, "green-4", shown: num.with(digits: 1)) times as many as ten starts of k-means. By that test, which we fixed beforehand, the claim is #verdict(r, "green-4"), although on day 14 the two are level.
  It is right if the number of groups must be found too, since one tree serves every number: against ten starts for each, the factor is then #measured(r, "green-4", "jobs, trying 2 to 10 groups", shown: two). On the machines it is #measured(r, "green-4", "machines", shown: two).
  We see no clear gain in energy from Ward's groups, and they are slightly less well separated than those of k-means. The machines fall into clear groups, while the jobs' groups are borderline.
])
