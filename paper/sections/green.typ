#import "../lib.typ": *
#let r = results("green")
#let n = r.numbers
#let o = n.options
#let run(policy) = n.policies.find(row => row.policy == policy)
#let tenths(x) = pct(x, digits: 1)
#let saving(e) = interval(e, shown: tenths)
#let saved(name) = saving(n.savings.at(name))
#let score(e) = interval(e, shown: x => num(x, digits: 2))

= Green placement by clustering

Jivrajani et al. @jivrajani cluster the jobs and the machines of Google's 2011 trace @google-2011
hierarchically, and place each job on a well-fitting machine of the group that suits it, so that
other machines can sleep. We know of no published saving or power model; the thresholds and the
model here are ours.

We replay #num(run("first-fit").runs) runs of tasks on #num(n.machines) machines for
#num(n.hours, digits: 1) hours, without migration. Requests average
#pct(n.requested.cpu_requested) of the cell's CPU and #pct(n.requested.memory_requested) of its
memory, so each machine accepts #o.overcommit times its size, and a task uses #pct(o.use_ratio) of
the CPU that it requests. Power rises linearly from #pct(o.idle_share) of a peak that is
proportional to CPU capacity; an empty machine sleeps after #num(o.sleep_after_s) s. The trace's
sizes are normalised, so only ratios of energy carry over.

We cluster jobs into #o.job_groups groups by Ward's method, exactly and on the logarithms of their
requests, and machines into #o.machine_groups. `clustered` takes the machine whose free room is
nearest the task's ratio of memory to CPU, in the matched group first; `best-fit` takes the
tightest. In our interpretation both prefer machines in use, and the whole method sends a job's
tasks in batches every #n.batch_s s. Each of #n.trials trials learns its groups from its own quarter
of the trace, lists the machines in its own order, and is judged on those of #n.windows windows of
time that lie outside its quarter. Intervals cover both trials and windows. We chose this design
after a first study of the same hours, with one grouping from a sample of the jobs. We then raised
the number of trials from twelve. Neighbouring trials proved much alike, so the intervals count only
four blocks of them, as many as the trace has separate quarters. More hours would narrow them; more trials would not.

#plot(r, "over_time", width: 92%)[Machines on and power under each policy, without batches. The bound repacks the
  same work fractionally at every moment.]

#plot(r, "savings", width: 92%)[Energy saved over first fit for each unit of work, with 95% intervals
  over trials and windows.]

#findings(r)[
  *Groups.* Ward's groups have a silhouette of #score(claim(r, "green-1")) for jobs, of
  #score(weighed(r, "green-1", "on plain requests")) if their plain requests are clustered, and of
  #score(weighed(r, "green-1", "machines")) for machines. We ask for 0.5, so the claim of clear groups is
  #verdict(r, "green-1"). In jobs of several tasks, #pct(claim(r, "green-1-batches").measured, digits: 2)
  of the tasks are within a tenth of their job's median request: #verdict(r, "green-1-batches").

  *Hierarchy against k-means.* Ward's saving over k-means is #saving(claim(r, "green-2")), where a
  negative saving is a loss: #verdict(r, "green-2"). In the median trial it is
  #tenths(n.median_over_kmeans). #if r.claims.first().data == "google-2011" [Ward loses in a run of trials in which our rule for
  matching sends the largest group of jobs to machines poor in memory, which says little about the hierarchy.] Its silhouette minus that of k-means is
  #score(claim(r, "green-2-silhouette")): #verdict(r, "green-2-silhouette"). Ward computes
  #interval(claim(r, "green-4")) times as many distances as ten starts of k-means on the jobs,
  #interval(weighed(r, "green-4", "jobs, trying 2 to 10 groups")) times as many if the number of groups
  must be found too, and #interval(weighed(r, "green-4", "machines")) times as many on the machines, which have few distinct shapes. That it is
  the more efficient is #verdict(r, "green-4").

  *Energy.* The whole method saves #saving(claim(r, "green-3")) over first fit and
  #saving(weighed(r, "green-3", "over round-robin")) over round robin. Without its batches it saves
  #saving(weighed(r, "green-3", "without batches")) over first fit. We ask for 2%, so the claim is #verdict(r, "green-3"). From one
  trial to another, the saving over first fit runs from #tenths(n.ward_range.min) to
  #tenths(n.ward_range.max). Its rule for choosing a machine, used without any clusters, saves
  #saved("ratio fit, no clusters"), and on top of that the clusters save #saving(n.from_clusters).
]
