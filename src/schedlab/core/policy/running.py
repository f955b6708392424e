"""The policies of one run: fresh copies, whose random draws follow its seed."""

import copy
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any

from schedlab.core.notes import warn
from schedlab.core.policy.calls import Call
from schedlab.core.policy.decisions import Decision
from schedlab.core.policy.loading import Policy, in_use, load_policy
from schedlab.core.policy.randomness import Draws
from schedlab.core.policy.snapshot import SnapshotError, restore_snapshot, take_snapshot
from schedlab.core.policy.user_files import PolicyFiles, located


class SharedStateWarning(UserWarning):
    """A policy changed a variable that outlives the run."""


class PolicySet:
    """The policies that a set of options names, loaded once for any number of runs."""

    def __init__(self, options: Any, decisions: Iterable[Decision]) -> None:
        files = PolicyFiles()
        specs = {decision: getattr(options, decision.name) for decision in decisions}
        self.policies = {
            decision.name: load_policy(spec, decision, files)
            for decision, spec in specs.items()
            if spec is not None
        }

    def start(self, *seeds: int) -> "Running":
        own = {name: policy for name, policy in self.policies.items() if not policy.builtin}
        fresh = _copies(own)
        with Draws([*seeds, 0]) if own else nullcontext():
            fresh = {name: _instantiated(policy) for name, policy in fresh.items()}
        return Running(self.policies | fresh, seeds)

    @contextmanager
    def run(self, *seeds: int) -> Iterator["Running"]:
        with self.watched():
            yield self.start(*seeds)

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Warn if the block changes the user's own policy objects, instead of the run's copies."""
        held = [each for each in self.policies.values() if not (each.builtin or each.private)]
        before = [policy.current_code_info().digest for policy in held]
        yield
        for policy, digest in zip(held, before, strict=True):
            if policy.current_code_info().digest != digest:
                note = policy.fault(
                    "changed a variable outside itself, and its next run will begin from there. "
                    "State that is kept in an object starts afresh in each run"
                )
                warn(str(note), SharedStateWarning)


class Running:
    """The policies of a run in progress.

    Call the engine inside `with`. Compile outside it, since compiling may draw random numbers.
    """

    def __init__(self, policies: dict[str, Policy], seeds: Iterable[int]) -> None:
        self.policies = policies
        self._own = [policy for policy in policies.values() if not policy.builtin]
        generators = [each for policy in self._own for each in policy.code_info.generators.values()]
        self._draws = Draws([*seeds, 1], generators) if self._own else nullcontext()

    def __enter__(self) -> None:
        # A planner may run a simulation of its own, so the outer run's policies are restored.
        self._outer = dict(vars(in_use))
        vars(in_use).update({policy.decision.name: policy for policy in self._own})
        self._draws.__enter__()

    def __exit__(self, kind: Any, *details: Any) -> None:
        self._draws.__exit__(kind, *details)
        vars(in_use).update(self._outer)
        if kind is None and (outdated := self._outdated()):
            raise outdated[0].fault(
                "reads a variable that was changed during the run, and was taken to be a constant. "
                "Keep what changes in an object, and give its methods as the policies"
            )

    def _outdated(self) -> list[Policy]:
        fixed = (policy for policy in self._own if policy.taken_as_fixed)
        return [each for each in fixed if each.current_code_info().digest != each.code_info.digest]

    def notice_changes(self) -> bool:
        """Between steps, switch to Python for any compiled policy whose constants have changed."""
        outdated = self._outdated()
        for policy in outdated:
            policy.taken_as_fixed, policy.why_slow = (
                False,
                "a variable that it reads keeps changing",
            )
        return bool(outdated)


def _copies(policies: dict[str, Policy]) -> dict[str, Policy]:
    """Fresh copies of the policies for one run.

    They are copied together, so that two methods of one object still share it. A function that the
    user holds is not copied, so that the user can read afterwards what it recorded.
    """
    private = {name: policy.call for name, policy in policies.items() if policy.private}
    try:
        calls = restore_snapshot(take_snapshot(private)) if private else {}
    except SnapshotError:
        calls = {}
    copied: dict[int, Any] = {}
    for name, policy in policies.items():
        try:
            calls[name] = calls.get(name) or copy.deepcopy(policy.call, copied)
        except Exception as error:
            cause = f"cannot be copied for each run ({error}). Give its class instead"
            raise policy.fault(cause) from error
    return {name: replace(policy, call=calls[name]) for name, policy in policies.items()}


def _instantiated(policy: Policy) -> Policy:
    kind, before, after, keywords = policy.call
    if not isinstance(kind, type):
        return policy
    try:
        instance = kind(*before, *after, **keywords)
    except (Exception, SystemExit) as error:
        raise policy.fault(f"raised {located(error)}") from error
    if not callable(instance):
        raise policy.fault("is a class without a __call__ method")
    return replace(policy, call=Call(instance))
