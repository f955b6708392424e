#import "../lib.typ": *
#let r = results("telemetry")
#let n = r.numbers

= Jobs and machines

#claims-table(r)

#let hidden(reading, what) = interval(n.hidden.at(reading).at(what), shown: pct)
#let perfect = n.longest_delay.at("perfect forecast")
#let usual = n.longest_delay.at("the usual day")
#let elsewhere = n.other_weeks.at("the usual day")

#data-table(
  r,
  ([Readings], [Anomalies hidden], [Height of peaks lost]),
  n.hidden.keys().map(key => (key, hidden(key, "anomalies"), hidden(key, "peaks"))),
)[Losses at ten minutes, with 95% intervals.]

== From energy to carbon

#findings(r, () => [
  On the Dutch grid @carbon-nl, Lisa's #num(n.footprint.measured.energy_kwh) kWh caused
  #num(n.footprint.measured.carbon_kg) kg of CO#sub[2], of which the model gives
  #pct(n.footprint.tasks.carbon_kg / n.footprint.measured.carbon_kg) to the tasks. Holding each @wait-awhile for
  up to #perfect.bound_h hours, after which it may have to queue, saves #tenths(perfect.saved_share) of the tasks'
  part with a perfect forecast and #tenths(usual.saved_share) with the usual daily cycle as the
  forecast. The latter is #tenths(usual.saved_share_of_cluster) of the cluster's emissions, for a mean
  delay of #num(usual.mean_delay_s / 3600) hours. In #elsewhere.count other weeks of that year it
  saves from #tenths(elsewhere.min) to #tenths(elsewhere.max) of the tasks' part.
])
