// The paper's look, and the functions through which every number comes from the results.
// Text read from the results is a string, which Typst never treats as markup.

#let index = json("results/index.json")
#let results(study) = json("results/" + study + "/summary.json")

#let layout(body) = {
  set document(date: none)
  set page(paper: "a4", margin: (x: 2.2cm, y: 2.3cm), numbering: "1")
  set text(size: 10.5pt)
  set par(justify: true)
  set heading(numbering: "1.1")
  show heading: set block(above: 1.4em, below: 0.8em)
  show figure.caption: set text(size: 9pt)
  show figure.caption: it => if it.position == top { block(sticky: true, it) } else { it }
  show figure.where(kind: table): set figure.caption(position: top)
  show figure.where(kind: "algorithm"): set figure.caption(position: top)
  show figure: set block(spacing: 1.4em)
  show "EASY++": box
  body
}

#let references = {
  show bibliography: set text(size: 8.5pt)
  bibliography(index.references, title: "References", style: "ieee")
}

// A number with `digits` decimals and grouped thousands.
#let num(x, digits: 0) = if x == none { "n/a" } else if calc.abs(x) * calc.pow(10, digits) > 1e18 {
  // Too large for an integer, as an interval over the two days of a quick run may be.
  let power = calc.floor(calc.log(calc.abs(x)))
  num(x / calc.pow(10.0, power), digits: 1) + "e" + str(power)
} else {
  let scaled = str(int(calc.round(calc.abs(x) * calc.pow(10, digits))))
  scaled = "0" * calc.max(0, digits + 1 - scaled.len()) + scaled
  let whole = scaled.slice(0, scaled.len() - digits)
  let grouped = whole.clusters().rev().chunks(3).map(group => group.join()).join(",").rev()
  let sign = if x < 0 and int(scaled) > 0 { "−" }
  sign + grouped + if digits > 0 { "." + scaled.slice(-digits) }
}

// A fraction as a percentage.
#let pct(x, digits: 0) = if x == none { "n/a" } else { num(100 * x, digits: digits) + "%" }

// A number with about three significant digits.
#let sig(x) = if x == none or x == 0 { num(x) } else {
  num(x, digits: calc.clamp(2 - calc.floor(calc.log(calc.abs(x))), 0, 9))
}

// An estimate, or a row of the ledger, with its 95% interval. `shown` formats each number.
#let interval(e, shown: sig) = {
  let value = if "measured" in e { e.measured } else { e.value }
  [#shown(value) \[#shown(e.low), #shown(e.high)\]]
}

#let claim(r, id) = r.claims.find(row => row.id == id)

// A verdict with its reason.
#let verdict(r, id) = {
  let row = claim(r, id)
  emph(row.verdict)
  if row.reason != "" [ (#row.reason)]
}

// One of a claim's estimates, by its name in `estimates.csv`. A run may have left it out.
#let weighed(r, id, name) = {
  let found = claim(r, id).estimates.find(row => row.estimate == name)
  if found == none { (value: none, low: none, high: none) } else { found }
}

// The value alone, of the main estimate or of the one that is named.
#let measured(r, id, ..name, shown: sig) = {
  let value = if name.pos() == () { claim(r, id).measured } else { weighed(r, id, name.at(0)).value }
  if value == none { "n/a" } else { shown(value) }
}

#let two = num.with(digits: 2)
#let three = num.with(digits: 3)
#let tenths = pct.with(digits: 1)
#let listed(items) = items.join(", ", last: " and ")

#let provenance(r) = [#if r.synthetic [*Synthetic data.* ]From #raw(r.notebook).]

#let plot(r, name, caption, width: 100%) = figure(
  image("results/" + r.study + "/figures/" + name + ".svg", width: width),
  caption: [#caption #provenance(r)],
)

// `rows` is an array of arrays of cells. The first `labels` columns are aligned left.
#let rules-table(header, rows, labels: 1, columns: auto, size: 8.5pt, ruled: false) = {
  set text(size: size)
  set par(justify: false)
  set table.cell(breakable: false)
  table(
    columns: if columns == auto { header.len() } else { columns },
    align: (x, _) => if x < labels { left } else { right },
    stroke: (_, y) => if ruled and y > 1 { (top: 0.3pt + luma(190)) },
    inset: (x: 4pt, y: 2.5pt),
    table.hline(),
    table.header(..header.map(strong), table.hline(stroke: 0.5pt)),
    ..rows.flatten(),
    table.hline(),
  )
}

#let data-table(r, header, rows, caption, labels: 1) = figure(
  rules-table(header, rows, labels: labels),
  caption: [#caption #provenance(r)],
)

// A benchmark's ranked table, with every method of the study's suite.
#let ranking(r, caption, name: "benchmark") = {
  let found = r.numbers.benchmarks.at(name)
  data-table(r, found.head, found.rows, labels: 2)[#caption #found.notes.join(" ")]
}

// A study's claims. The ledger also has those whose id has a suffix.
#let counted(r) = r.claims.filter(row => row.id.match(regex("-\\d+$")) != none).sorted(key: row => row.id)

#let claims-table(r) = {
  let whose = (source: [], baseline: [ (a baseline's claim)], ours: [ (our wording)])
  figure(
    rules-table(
      ([Claim], [Published], [Verdict], [Finding]),
      counted(r).map(row => (
        [#row.id.split("-").last(). #row.claim#text(fill: luma(90), whose.at(row.origin))],
        row.published,
        verdict(r, row.id),
        row.finding,
      )),
      labels: 4,
      columns: (1.3fr, 0.7fr, 0.7fr, 2.4fr),
      size: 8pt,
      ruled: true,
    ),
    caption: [The claims of the study #raw(r.study). #provenance(r)],
  )
}

#let notice(body) = block(stroke: (left: 2pt + rgb("#D55E00")), inset: (left: 8pt, y: 3pt), body)

// Whether a study ran at full size on real traces, and gave the verdicts that the text describes.
#let is-real(r) = not r.synthetic and r.scale != "quick"
#let as-written(r) = is-real(r) and counted(r).all(row => yaml("written-for.yaml").at(row.id, default: none) == row.verdict)

// Conclusions, which only such a run may print. `text` is a function, so no other run evaluates it.
#let findings(r, text) = if as-written(r) { text() } else if is-real(r) {
  notice[*Other verdicts.* This run's verdicts differ from those for which our text was written. The supplement's table of claims has its findings.]
} else {
  notice[
    #if r.synthetic [*Synthetic data.* This study ran on synthetic traces.] else [*Quick run.* This study ran with a small design.]
    Its figures and tables show that the code runs, and support no conclusion about the published claims.
  ]
}

#let title-block(title, subtitle) = align(center)[
  #text(17pt, weight: "bold", title) \
  #text(12pt, subtitle)

  The schedlab contributors · version #index.version
]

// Numbered steps, set off by rules.
#let algorithm(caption, steps) = figure(
  block(stroke: (y: 0.6pt), inset: (y: 6pt), width: 100%, align(left, text(9pt, steps))),
  kind: "algorithm",
  supplement: [Algorithm],
  caption: caption,
)
