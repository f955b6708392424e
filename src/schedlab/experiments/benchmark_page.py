"""A benchmark's folder: its table, its figure, its runs and one page with everything."""

from pathlib import Path

from schedlab import __version__
from schedlab.core.files import write_json, write_text
from schedlab.core.tables import write_csv
from schedlab.evidence import style
from schedlab.evidence.ranking import Benchmark, percent
from schedlab.experiments import folder, page
from schedlab.experiments.points import cell

_VERSION = 1


def write(output: Path, found: Benchmark) -> None:
    ratios = found.by_trace()
    ratios["words"] = [percent(*row) for row in ratios[["value", "low", "high"]].to_numpy()]
    by_trace = ratios.pivot(index="method", columns="trace", values="words")
    with folder.replacing_outputs(output, folder.BENCHMARK) as scratch:
        write_json(scratch / "benchmark.json", {"version": _VERSION, **found.describe()})
        write_csv(scratch / "benchmark.csv", found.table.assign(synthetic=found.synthetic))
        write_csv(scratch / "runs.csv", found.runs)
        write_text(scratch / "benchmark.tex", found.latex())
        figure = found.figure()
        style.save(figure, scratch / "benchmark.svg")
        text = page.render(
            "benchmark_page.html",
            found=found,
            image=page.embedded(figure, scratch / "benchmark.png"),
            table=found.in_words(),
            by_trace=by_trace.loc[found.table["method"]].reset_index(),
            judged_on=found.runs["trace"].unique(),
            # `advice` only adds metrics, which the page does not show.
            options={n: cell(value) for n, value in found.suite.options.items() if n != "advice"},
            version=__version__,
        )
        write_text(scratch / "report.html", text)
