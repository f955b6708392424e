#import "../lib.typ": *
#let r = results("consolidation")
#let n = r.numbers
#let has-google = n.ranking.any(row => row.data == "Google VMs")

= VM consolidation

An idle server draws about three quarters of its peak power, so a datacenter saves energy by packing its virtual machines (VMs) onto few hosts.
Beloglazov and Buyya @beloglazov-buyya set the baselines, with CloudSim. Cao's thesis @workload-thesis, whose methods also appear in a journal
paper @cao-dong, reports large gains over them. Those methods are published in words; the formulas are ours.

== Method

#algorithm[One round of consolidation, every five minutes.][
  + Find the hosts that fail the _overload test_. From each, take VMs by the _selection rule_ until it passes.
  + Give those VMs, largest first, to the host that the _placement rule_ finds cheapest, among those that they would not overload.
  + Try to empty each other host, least loaded first, in the same way. Switch empty hosts off.
] <round>

All methods follow @round. The baselines call a host with load $u$ overloaded if $u > T$ (`thr`), if $u > 1 - s D$, where $D$ is the median absolute deviation (`mad`) or the
interquartile range (`iqr`) of its recent load, or if $s hat(u) >= 1$, where $hat(u)$ is a forecast by local regression @cleveland (`lr`, and its robust form `lrr`).
Beloglazov and Buyya pick one setting of each; their winner is `lr:1.2`, with $s = 1.2$. They move the VM with the least memory (`mmt`) to the host whose power rises least.

The thesis has four parts. Its _overload decision algorithm_ (ODA) uses each VM's recent mean $mu_i$ and standard deviation $sigma_i$, as shares of the host:
$ sum_i mu_i + s sqrt(sum_i sigma_i^2) >= 1. $
Its _VM selection algorithm_ (VMSA) moves the VM with the smallest positive correlation with the rest of its host. Under the _SLA violation decision algorithm_ (SLAVDA), where SLA is the service-level agreement,
an overloaded host takes no more VMs, but gives some up only while it also fails the test at a smaller $s$. _Minimum power and minimum utilisation_ (MPMU) places a VM
where power rises least, and breaks ties by load.

The sources score a day by its energy $E$, by the SLA violation, and by the energy-performance trade-off:
$ "SLAV" = "host time short of CPU" / "host time on" times "CPU denied to migrating VMs" / "CPU demanded", quad "EPT" = E times "SLAV". $
The sources compare single settings, and so do our main estimates: one setting of the thesis's method, with $s = 3$ and a smaller $s = 2$, against the geometric mean of the five picks.
But wasting energy drives both measures towards zero, so we also compare frontiers. We search the parameters of the baselines and of the thesis's method
on #n.tuning_days of #n.days days of PlanetLab VMs @comon, and run the best on the other days. There we allow both sides the energy, or the overload time, of each of the five picks,
and read the other metric off their frontiers. We do so under two semantics: `cloudsim` does what CloudSim 3.0.3 does, and `strict` what its paper describes.
The baselines' main ranges stop where a full host counts as overloaded, since a laxer test detects nothing; the results also have baselines without that limit.
#if has-google [VMs from Google's trace @google-vms are a second test, once with PlanetLab's settings and once with every side tuned again on the first Google days.]
The single settings are confirmed on a month of 100 VMs from Bitbrains @bitbrains, with their real cores and memory, in the present-day datacenter that is described below.

== Results

#plot(r, "frontier", width: 92%)[Energy and migrations against overload, along each method's frontier, on the
  mean held-out day. Lower and further left is better.]

#claims-table(r)[Consolidation under `cloudsim`. Claims 1 to 5 are the thesis's, and 6 to 8 are Beloglazov and Buyya's. The ledger also has each under `strict`.]

#let other(id, name, shown: sig) = shown(weighed(r, id, name).value)
#let ablation(method) = n.ablations.find(row => row.semantics == "strict" and row.method == method).energy_kwh
#let usual(policy) = n.usual.find(row => row.semantics == "cloudsim" and row.policy == policy)
#let (blind, winner) = ("no overload detection", "lr:1.2").map(usual)
#let agreement = n.ranking.find(row => row.data == "PlanetLab" and row.semantics == "cloudsim")

#findings(r)[
  *The thesis's gains are real on its own data.* Its method also migrates far less, and migrations are a factor of SLAV.
  #if has-google [On the Google VMs, with both sides tuned there to equal overload time, the saving in energy is #other("consolidation-2", "equal service, Google VMs", shown: tenths) under `cloudsim` and
    #other("consolidation-2-strict", "equal service, Google VMs", shown: tenths) under `strict`. So its size depends on the workload.]

  The gain comes from deciding when to move. Under `strict`, one fixed setting of all four parts saves #pct(ablation("all four parts")) against the five picks.
  Without ODA it saves #pct(ablation("without ODA")) and without SLAVDA #pct(ablation("without SLAVDA")), but without VMSA still #pct(ablation("without VMSA")) and without MPMU #pct(ablation("without MPMU")).
  Another real day ranks the policies with a Kendall's $tau$ @kendall of #two(agreement.tau_other_real_day).

  *Beloglazov and Buyya's set-up.* Their paper prints #num(n.control_kwh, digits: 1) kWh for a datacenter that never migrates, which depends on no policy. We
  measure #num(n.control.cloudsim.value) kWh, and CloudSim 3.0.3 itself gives #num(n.cloudsim_control_kwh).
  #if n.control_matched [Ours matches theirs, so we take it that we have their set-up.] else [So we do not
    have their set-up: their absolute energy gets no verdict, and we test their ratios.]
  The published picks differ in energy, and EPT follows that. Against rivals that are tuned to the winner's energy, its lead is a factor of
  #listed(("", "-strict").map(suffix => other("consolidation-6" + suffix, "equal energy", shown: two))) under `cloudsim` and `strict`, where a factor below 1 means that it loses.
  If the rivals may let full hosts starve, the factors are #listed(("", "-strict").map(suffix => other("consolidation-6" + suffix, "equal energy, against baselines that may let hosts starve", shown: two))).
  EPT itself is a poor guide: a manager that detects no overload at all has #sig(blind.ept / winner.ept) times the winner's EPT, with
  #sig(blind.overload_hours / winner.overload_hours) times its overload time.
]

== What the simulator's semantics did to the figures

CloudSim 3.0.3 departs from its paper in four ways. It deletes a VM for good once two samples in a
row are zero. It counts a host as short of CPU whenever a VM migrates in. It never applies the
weights of its local regression. And it sees each sample the moment it begins, so that an overload is
over in seconds. We made each a switch, and set them to `strict` one at a time. Neither preset enforces memory;
one more switch does.

#data-table(
  r,
  ([Changed from `cloudsim`], [Lowest EPT], [Energy], [Migrations], [Overload time], [EPT], [Kendall's $tau$]),
  n.switches.map(s => (
    if s.switch == "cloudsim" [nothing] else if s.switch == "strict" [all four (`strict`)] else { s.switch.replace("_", " ") },
    raw(s.best),
    ..(s.energy_kwh, s.migrations, s.slatah, s.ept, s.kendall_tau).map(num.with(digits: 2)),
  )),
  labels: 2,
)[Each switch's effect on the paper's five chosen policies, as a factor over `cloudsim`. Overload time
  is a share of host time. $tau$ compares their order by EPT with that under `cloudsim`.]

#let effect(name) = n.switches.find(s => s.switch == name)
#findings(r)[
  On the median day only #pct(n.survivors) of the VMs survive under `cloudsim`; keeping them multiplies
  energy by #num(effect("idle_vms: kept").energy_kwh, digits: 2). Counting only unmet demand leaves
  #pct(effect("overload_time: unmet").slatah) of the overload time, so
  #if effect("overload_time: unmet").slatah < 0.5 [CloudSim's SLA figures mostly count
    migrations, not overloads.] else [most of it is real.]
  #if effect("strict").best != effect("cloudsim").best [The winner changes with the semantics, from
    #raw(effect("cloudsim").best) to #raw(effect("strict").best).] else [The same policy has the lowest EPT under both presets.]
  Even the order in which the disk lists the trace's files moves a day's energy by up to
  #pct(n.order_spread).
]

== A planner of our own

The published methods decide host by host, with margins that suit one size of host. Our planner searches in
each round for the placement of all VMs with the least
$ sum_(h "in use") (P_h (mu_h) + lambda P_"peak" Pr["load"_h > "capacity"_h]) + kappa dot "migrations", $
where $P_h$ is a host's power curve, $mu_h$ its forecast load, and $P_"peak"$ the peak power of the type of host on which the VMs would draw least. The chance of overload comes from the mean, variance and
skew of each VM's forecast errors, and the toll $kappa$ is half of the power that falls to an average VM, or less in the first round. Wake-ups
and shortages of memory are priced too. Every term is in the datacenter's own watts, so that the one dial, the price $lambda$, can carry over.
The planner reads a day of history where its rivals read 30 samples, and is far slower. @search is its search.

#algorithm[Our planner's search, which starts from the present placement, and in the first round also from a fresh packing.][
  + From each host whose risk costs more than $kappa$, make the move to a host in use that lowers the sum most, or else swap its riskiest VM. Repeat while that pays.
  + Open an empty host, and move to it the VMs that gain most. If the sum fell, go back to step 1. Otherwise undo that.
  + Spread the emptiest host's VMs over the others, and relieve those as in step 1. Undo that unless the sum fell. Go on with the next host, until two have failed.
] <search>

It meets five rivals under `strict`: the baselines, the thesis's method in whichever interpretation does best, that method with
our placement rule, static packing after a tuned time of observation, and static packing by our own planner, which may plan
for up to five hours. Our placement rule takes the host with the fewest watts per MIPS (million instructions a second), then one that is on, then the fullest. All are tuned on the
tuning days (in the present-day datacenter, on the last of them), and compared on the others at #n.level host-hours of overload a day for each 1,000 VMs. The threshold on which the thesis's test falls back in its first hour is tuned too.
Besides the published datacenter we use a present-day one, with two servers from published SPECpower results @specpower,
memory enforced and wake-ups charged. Its memory, VM sizes and wake-up times are our assumptions.

#plot(r, "benchmark")[Our planner and its rivals on the PlanetLab days that they were not tuned on, in the published datacenter.]

#ranking(r)[Consolidation methods at equal overload, in the published datacenter, which ignores memory. _Our rules_ decide host by host; being wholly ours, they do not count as a rival of the planner.]

#let on(data) = n.own.find(row => row.data == data)
#findings(r)[
  #n.headline It migrates more than its rival in #n.own.filter(row => row.migrations > 1).len() of our #n.own.len() comparisons.
  Without memory we aimed for 10% less energy, and #if on("PlanetLab").value <= 0.9 [met] else [missed] that.
  Where memory fills a host before its processors do, little is left to gain: in the present-day datacenter the limit on overload does not bind, and our planner is
  #pct(on("PlanetLab, present-day").over_bound - 1) above the lower bound. Migrations do not compete for the network here,
  and only the memory after a round's moves is checked. Both favour our planner and static packing, which move most VMs in one round.
]

#data-table(
  r,
  ([Data and datacenter], [Strongest rival], [Energy over its], [Migrations over its], [Over the bound]),
  n.own.map(row => (row.data, row.rival, interval(row, shown: three), two(row.migrations), two(row.over_bound))),
  labels: 2,
)[Our planner against its strongest rival, within the same limit on overload. The bound is a linear programme that knows the day's demand and may split VMs.]

== Do the published rankings survive memory and wake-ups?

#let places = n.survival.map(row => row.datacenter).dedup()
#let names = (
  "1": "ODA and VMSA on EPT", "2": "the whole method on energy", "3": "the whole method on SLAV", "4": "the whole method on EPT",
  "6": "regression against tuned rivals", "8": "regression against no migration",
)
#let name(id) = names.at(id.split("-").last())
#data-table(
  r,
  ([Claim], ..places.map(place => [#upper(place.first())#place.slice(1)#if place == "published" [ datacenter]])),
  n.survival.map(row => row.id).dedup().map(id => (
    [#id.split("-").last(): #name(id)], ..n.survival.filter(row => row.id == id).map(row => [#interval(row) #row.order]),
  )),
)[Each claim's comparison at equal service under `strict`, on held-out PlanetLab days, with both sides tuned again in each datacenter.]

#let that(place, order) = {
  let found = n.survival.filter(row => (row.datacenter, row.order) == (place, order)).map(row => name(row.id))
  if found.len() == 0 [none] else { found.join(", ", last: " and ") }
}
#let picks(place) = n.picks_order.find(row => row.datacenter == place)
#findings(r)[
  The sources claim nothing about these datacenters, so no verdict rests on them. In the present-day one, the published order holds for
  #that(places.at(1), "holds") and is reversed for #that(places.at(1), "reversed"). The rest are unsettled.
  #if places.len() > 2 [With twice the memory it holds for #that(places.at(2), "holds").] Under `strict`, regression's lead over tuned rivals is
  #n.survival.find(row => row.id == "consolidation-6").order even in the published datacenter.

  The order of Beloglazov and Buyya's five untuned picks by EPT is another matter. Against that in the published datacenter, Kendall's τ is
  #num(picks(places.at(1)).kendall_tau, digits: 1) in the present-day one.
]
