"""A trace made ready to replay. No deployment is forecast with priors that were fitted to it."""

from schedlab.admission import beliefs, fitting
from schedlab.admission.arrivals import Replay
from schedlab.admission.histories import histories_of, watch
from schedlab.admission.options import Priors
from schedlab.core.errors import RunWarning
from schedlab.core.notes import warn
from schedlab.traces.content import cached_by_content
from schedlab.traces.trace import Trace


@cached_by_content
def whole(trace: Trace, priors: Priors | None) -> Replay:
    """All of a trace. Without `priors`, each half is forecast with those of the other."""
    seen = watch(trace)
    if priors is None and len(seen) < 2 * fitting.MIN_DEPLOYMENTS:
        note = (
            f"{trace.name} has too few deployments to fit priors to, so the model's are used. "
            f"Give --priors, or a trace of at least {2 * fitting.MIN_DEPLOYMENTS} deployments"
        )
        warn(note, RunWarning)
        priors = Priors()
    believed = beliefs.unwatched(priors or Priors(), len(seen))
    if priors is None:
        half = fitting.first_half(trace)
        for chosen in (half, ~half):
            believed[chosen] = beliefs.unwatched(fitting.fit_watched(seen[~chosen]), 1)
    rates = beliefs.expected_rates(beliefs.updated(believed, seen))
    return Replay(histories_of(trace), believed, rates)
