#import "lib.typ": *
#show: layout
#set heading(numbering: (..levels) => "S" + numbering("1.1", ..levels))
#set figure(numbering: n => "S" + str(n))

#let title = "Supplement"
#set document(title: title)
#title-block(title)[to "Which Datacenter Scheduling Claims Hold?"]

For each study, this supplement lists the claims with their findings, and gives the side experiments and the ranking of all built-in policies.
It also describes our own consolidation planner and runtime predictor. It ends with the choices that we made after seeing results, and the ledger of every test.
The paper defines the methods and the verdicts. Brackets hold 95% intervals.

#outline(title: none, depth: 1)

#for study in index.studies { include "supplement/" + study + ".typ" }

= Choices that followed results

#include "supplement/choices.typ"

= The ledger

@ledger lists every test. A suffix on an id marks the same claim under other semantics or by another measure, and such a row is not counted.
`results/claims.csv` also names each row's data and scale, and `results/estimates.csv` has every other estimate.

#{
  show figure: set block(breakable: true)
  [#figure(
    rules-table(
      ([Id], [Claim, and the statistic that tests it], [Published], [Verdict, reason and setting], [Measured]),
      index.claims.map(row => (
        row.id,
        [#row.claim. #text(fill: luma(90))[#upper(row.statistic.first())#row.statistic.slice(row.statistic.first().len()).
          Unit: #row.unit. Test of #row.test.]],
        row.published,
        [#row.verdict #text(fill: luma(90))[#if row.reason != "" [(#row.reason)] \ #row.setting
          #if row.new_data != "" [\ New data: #row.new_data]]],
        [#if row.data.starts-with("synthetic") or row.data.starts-with("generated") [_synthetic:_ ]#interval(row)],
      )),
      labels: 4,
      columns: (2.1cm, 1fr, 2cm, 3.5cm, 2.7cm),
      size: 7.5pt,
      ruled: true,
    ),
    caption: [The claims ledger, with 95% intervals.],
  ) <ledger>]
}

#references
