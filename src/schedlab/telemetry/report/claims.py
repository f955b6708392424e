"""The claims about reading jobs and machines together, and the tests that we hold them to.

The source argues for both without testing them, so their wording and margins are ours.

`telemetry-1` compares each series with its means over ten minutes. The nodes of one job move
together, so stretches of time are resampled, not nodes. White noise is the null.

`telemetry-2` fits on six of Lisa's days and is judged on the seventh, for each day in turn. On Emmy
it fits on one job, and is judged on the other's six-hour blocks.
"""

from schedlab.evidence.claims import Claim, Effect, Margin

COARSE_S = 600
MATERIAL = 0.5

SAMPLING_HIDES = Claim(
    id="telemetry-1",
    text="Coarse sampling hides a material share of the peaks and anomalies in fine metrics",
    published="no figure",
    statistic="share of anomalies (5 standard deviations from the last ten readings) that are no "
    "anomaly in ten-minute means",
    unit="six-hour block",
    test=Margin(low=MATERIAL),
    finding="Ten-minute means hide {main} of Emmy's anomalies and {Emmy, means: peaks} of its "
    "peaks' height, but they also hide {null} of the anomalies of white noise",
    shown=".1%",
    origin="ours",
)
TOGETHER_IS_BETTER = Claim(
    id="telemetry-2",
    text="Job and machine data together explain power better than job records alone",
    published="no figure",
    statistic="mean relative error against the meter with CPU use, over that with job records only",
    unit="held-out day",
    test=Effect(none=1, matters=0.9),
    finding="With machine metrics, a power model has {main} times the error that it has with job "
    "records alone on Lisa{so}, and {Emmy} times on Emmy",
    effect="Machine metrics: less error in a power model",
    origin="ours",
)
