"""The notebook's results, entered in the ledger and kept for the paper."""

import pandas as pd

from schedlab.evidence import Estimate, bootstrap, paired_ratio
from schedlab.evidence.report import Report
from schedlab.evidence.verdicts import Evidence
from schedlab.telemetry.report import claims


def judge_sampling(report: Report, loss: pd.DataFrame, of_noise: pd.DataFrame, seed: int) -> None:
    """Both tables are `sampling_loss` at the claim's interval. `loss` has a column `reading`."""

    def pooled(blocks: pd.DataFrame, part: str, whole: str) -> Estimate:
        sums = blocks.groupby("block")[[part, whole]].sum()
        return bootstrap(lambda a, b: a.sum() / b.sum(), sums[part], sums[whole], seed=seed)

    hidden = {
        reading: {
            "anomalies": pooled(blocks, "hidden", "anomalies"),
            "peaks": pooled(blocks, "peaks_lost", "peaks"),
        }
        for reading, blocks in loss.groupby("reading")
    }
    beside = {f"{r}: {what}": each for r, own in hidden.items() for what, each in own.items()}
    main, null = beside.pop("Emmy, means: anomalies"), pooled(of_noise, "hidden", "anomalies")
    report.judge(claims.SAMPLING_HIDES, Evidence(main, beside=beside, null=null), traces=["emmy"])
    report.numbers(hidden=hidden)


def judge_power(report: Report, on_lisa: pd.DataFrame, on_emmy: pd.DataFrame) -> None:
    """The tables have each model's error on each held-out day or block."""
    errors = {"Lisa": on_lisa, "Emmy": on_emmy}
    ratios = {
        name: paired_ratio(each["both"], each["job records"]) for name, each in errors.items()
    }
    report.judge(claims.TOGETHER_IS_BETTER, Evidence.by_trace(ratios), traces=["surf-22", "emmy"])


def for_paper(report: Report, of_noise: pd.Series, other_weeks: pd.DataFrame) -> None:
    tables = report.tables
    report.numbers(
        noise=of_noise,
        errors=tables["mean_errors"].to_dict("index"),
        footprint=tables["footprint"].to_dict("index"),
        longest_delay=tables["delays"].groupby("forecast").last().to_dict("index"),
        other_weeks=other_weeks.to_dict("index"),
    )
