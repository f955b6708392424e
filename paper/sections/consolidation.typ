#import "../lib.typ": *
#let r = results("consolidation")
#let n = r.numbers

= VM consolidation

An idle server draws about three quarters of its peak power, so a datacenter saves energy by packing its virtual machines (VMs) onto few hosts.
Beloglazov and Buyya @beloglazov-buyya set the baselines, with CloudSim. Cao's thesis @workload-thesis, whose methods also appear in a journal paper @cao-dong, reports large gains over them.

#algorithm[One round of consolidation, every five minutes.][
  + Find the hosts that fail the _overload test_. From each, take VMs by the _selection rule_ until it passes.
  + Give those VMs, largest first, to the host that the _placement rule_ finds cheapest, among those that they would not overload.
  + Try to empty each other host, least loaded first, in the same way. Switch empty hosts off.
] <round>

*Method.* All methods follow @round. The baselines' tests compare a host's load with a fixed threshold, leave a margin for its recent spread, or forecast it by local regression @cleveland.
Beloglazov and Buyya pick five settings, of which regression is their winner. The thesis has four parts. Its _overload decision algorithm_ (ODA) uses each VM's recent mean $mu_i$ and standard deviation $sigma_i$, and calls a host overloaded if
$ sum_i mu_i + s sqrt(sum_i sigma_i^2) >= 1. $
Its _VM selection algorithm_ (VMSA) moves the VM with the smallest positive correlation with the rest of its host. Under its rule for violations of the service-level agreement (SLA),
an overloaded host takes no more VMs, but gives some up only while it also fails the test with a smaller factor $s'$. Its placement takes the host whose power rises least, and breaks ties by load.
The sources score a day by its energy $E$, by the SLA violation, and by the energy-performance trade-off:
$ "SLAV" = "host time short of CPU" / "host time on" times "CPU denied to migrating VMs" / "CPU demanded", quad "EPT" = E times "SLAV". $
They compare single settings, and so do our main estimates: the thesis's method with $s = 3$ and $s' = 2$, which we chose after seeing results on these days, against the geometric mean of the five picks, on days of PlanetLab VMs @comon.
But wasting energy drives both measures towards zero. So we also tune both sides on #n.tuning_days days, and compare them at equal service on the other #(n.days - n.tuning_days).
Verdicts use the semantics `cloudsim`, which does what CloudSim 3.0.3 does. Beside it stands `strict`, which does what its paper describes.
VMs from Google's trace @google-vms are a second test. The new data are a month of 100 VMs from Bitbrains @bitbrains, with their real cores and memory, on present-day hosts that enforce memory.

#plot(r, "frontier", width: 86%)[Energy and migrations against overload, along each method's tuned frontier, on the mean held-out PlanetLab day. Lower and further left is better.]

#findings(r, () => [
  #let ablation(method) = pct(n.ablations.find(row => row.semantics == "cloudsim" and row.method == method).energy_kwh)
  #let switch(name) = n.switches.find(row => row.switch == name)
  #let share(number, ..name) = measured(r, "consolidation-" + number, ..name, shown: pct)
  #let factor(number, ..name) = measured(r, "consolidation-" + number, ..name, shown: num.with(digits: 1))
  #let overload(data, method) = n.overload_over_picks.at(data, default: (:)).at(method, default: (value: none)).value
  *The thesis's gains hold on its own trace, with memory ignored.* Its method saves #interval(claim(r, "consolidation-2"), shown: pct) of the energy, where the journal paper reports 21–34%. It cuts SLAV by #share("3") and EPT by #share("4"), which is more than published.
  ODA and VMSA alone divide EPT by #factor("1"), where the thesis reports 3. Our first interpretation of the whole method gained far less, as the supplement lists.

  *They stand at equal service.* Single settings prove little by themselves: detecting no overload at all saves #share("2", "no overload detection") of the energy and divides EPT by #factor("1", "no overload detection"), with #num(overload("PlanetLab", "no overload detection"), digits: 1) times the overload time.
  That would pass our tests of energy and EPT too, though not that of SLAV. It is no null here, since it gains by starving hosts. With both sides tuned, the thesis's saving in energy is #share("2", "equal service") at equal overload time, and #share("2", "equal SLAV") at equal SLAV.
  The gain comes from deciding when to move. Without ODA the saving falls to #ablation("without ODA"), and without the rule for violations to #ablation("without SLAVDA"), while the selection and the placement hardly matter.

  *Elsewhere the saving in energy shrinks.* On Google's VMs the same setting saves #share("2", "Google VMs"), and with both sides tuned there to equal overload time it takes #measured(r, "consolidation-2", "equal service, Google VMs", shown: x => tenths(-x)) more than the baselines. Under `strict` the two are level.
  The gain in service is fragile. SLAV falls by #share("3", "Google VMs"), but overload time is #two(overload("Google VMs", "all four parts")) times the baselines'. Under `strict` that setting has #measured(r, "consolidation-3-strict", "Google VMs", shown: x => num(1 - x)) times the baselines' SLAV there, and wins only once both are tuned.

  *Where memory fills a host first, little is left to gain.* On Bitbrains the method saves #measured(r, "consolidation-2", "Bitbrains", shown: tenths) of the energy, and we see no clear change in its SLAV or EPT. CPU is hardly ever short there. Detecting no overload saves #measured(r, "consolidation-2", "null, Bitbrains", shown: tenths), and does exactly as well as ODA and VMSA alone, so the new data confirm none of these claims.
  On such hosts under `strict`, even PlanetLab's days give a tuned saving of only #interval(n.survival.find(row => (row.datacenter, row.id) == ("present-day", "consolidation-2")), shown: tenths).

  *Generated days rank policies well, but a naive model passes too.* The thesis reports the same results on its model as on the trace, which we read as the same ranking of policies. Our generated days give that, with a Kendall's $tau$ @kendall of #measured(r, "consolidation-5", shown: two). Days that are drawn independently from the trace's histogram reach #measured(r, "consolidation-5", "null", shown: two), which narrowly passes our test too.
  So the claim is #emph(claim(r, "consolidation-5").verdict), although it #emph(claim(r, "consolidation-5-strict").verdict) under `strict`.

  *Regression is not the best baseline in our set-up.* The published runner-up has #measured(r, "consolidation-6", shown: two) times its EPT, where twice was published. Regression does win on PlanetLab against rivals that are tuned to its energy, unless they may let full hosts starve, and on Google's VMs against the untuned runner-up.
  Our set-up is not theirs: a datacenter that never migrates takes #num(n.control.cloudsim.value) kWh here and #num(n.cloudsim_control_kwh) in CloudSim 3.0.3, but #num(n.control_kwh) in their paper. So their absolute energy gets no verdict, and here we test only ratios.
  Regression divides that datacenter's energy by #factor("8"), where they report 7.

  *The simulator shapes these figures.* CloudSim deletes a VM after two idle samples, and keeping such VMs multiplies the energy by #num(switch("idle_vms: kept").energy_kwh, digits: 1). It ignores memory after the first placement, and enforcing it multiplies the energy by #num(switch("memory enforced").energy_kwh, digits: 1).
  Only #pct(switch("overload_time: unmet").slatah) of the overload time that it reports is unmet demand. The rest is migrations.
])
