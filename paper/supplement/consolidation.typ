#import "../lib.typ": *
#let r = results("consolidation")
#let n = r.numbers

= VM consolidation

#claims-table(r)

== What the simulator's semantics do to the figures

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

#findings(r, () => [
  On the median day only #pct(n.survivors) of the VMs survive under `cloudsim`. Even the order in which the disk lists the trace's files moves a day's energy by up to #pct(n.order_spread).

  #let usual(policy) = n.usual.find(row => row.semantics == "cloudsim" and row.policy == policy)
  #let (blind, winner) = ("no overload detection", "lr:1.2").map(usual)
  EPT is a poor guide. A manager that detects no overload at all has #sig(blind.ept / winner.ept) times the EPT of `lr:1.2`, with
  #sig(blind.overload_hours / winner.overload_hours) times its overload time. So in our frontiers the baselines' ranges stop where a full host counts as overloaded. The ledger's estimates also have baselines without that limit.
])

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
#findings(r, () => [
  #n.headline 
  Without memory we aimed for 10% less energy, and #if on("PlanetLab").value <= 0.9 [met] else [missed] that.
  Where memory fills a host before its processors do, little is left to gain: in the present-day datacenter the limit on overload does not bind, and our planner is
  #pct(on("PlanetLab, present-day").over_bound - 1) above the lower bound. Migrations do not compete for the network here,
  and only the memory after a round's moves is checked. Both favour our planner and static packing, which move most VMs in one round.
])

#data-table(
  r,
  ([Data and datacenter], [Strongest rival], [Energy over its], [Migrations over its], [Over the bound]),
  n.own.map(row => (row.data, row.rival, interval(row, shown: three), two(row.migrations), two(row.over_bound))),
  labels: 2,
)[Our planner against its strongest rival, within the same limit on overload. The bound is a linear programme that knows the day's demand and may split VMs.]

#let elsewhere = n.elsewhere.filter(row => row.data == "PlanetLab, present-day")
#data-table(
  r,
  ([Method], [Energy over the strongest rival's], [Note]),
  elsewhere.map(row => (row.method, three(row.ratio), if row.note == none { "" } else { row.note })),
  labels: 3,
)[All methods in the present-day datacenter. Our placement rule and our host-by-host rules, which do well in the published one, do not carry over.]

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
#findings(r, () => [
  The sources claim nothing about these datacenters, so no verdict rests on them. In the present-day one, the published order holds for
  #that(places.at(1), "holds") and is reversed for #that(places.at(1), "reversed"). The rest are unsettled.
  #if places.len() > 2 [With twice the memory it holds for #that(places.at(2), "holds").] Under `strict`, regression's lead over tuned rivals is
  #n.survival.find(row => row.id == "consolidation-6").order even in the published datacenter.

  Between the two datacenters, the orders of Beloglazov and Buyya's five untuned picks by EPT have a Kendall's τ of #num(picks(places.at(1)).kendall_tau, digits: 1).
])
