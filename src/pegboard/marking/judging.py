"""Runs one case so that a bug in an earlier exercise costs once, and what is shown is true.

`verdict` is the way in. A case fails only if it fails both with the student's own earlier functions
and with stand-ins for them. The message always comes from the student's own program.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..kit.failures import Failure, Slip, Status
from ..kit.mistakes import named
from ..kit.pictures import pictured
from ..kit.session import current
from ..kit.trials import Case, Trial
from .disclosure import ADDRESS, Rerun
from .lenience import Lenience, NoExcuses
from .shared import Judged, shared


class Verdict(NamedTuple):
    failure: Failure | None
    slips: dict[Slip, Failure]  # the first of each kind


def verdict(trial: Trial, case: Case, lenient: bool) -> Verdict:
    """Try the case with the student's own helpers and, if anything is wrong, with stand-ins."""
    result = _verdict(trial, case, lenient)
    slips = frozenset(result.slips)
    shared().judged.append(Judged(trial.name, case, lenient, result.failure, slips))
    return result


def with_no_slips(case: Case, lenient: bool) -> Case:
    """Return a case that passes only if this one would cost no marks at all."""

    def flawless(trial: Trial) -> Failure | None:
        failure, slips = _attempt(partial(case, trial), lenient, NoExcuses)
        return failure or next(iter(slips.values()), None)

    return flawless


def _verdict(trial: Trial, case: Case, lenient: bool) -> Verdict:
    own = _attempt(partial(case, trial), lenient)
    if not own.failure and not own.slips:
        return own
    aided = own
    helpers = ""
    if aided_trial := trial.with_stand_ins:
        helpers = ", ".join(aided_trial.stand_ins)
        aided = _attempt(partial(case, aided_trial), lenient)
        if aided.failure and not own.failure:
            aided = own  # it fits the student's own helpers, and not ours

    slips = {}
    for kind in aided.slips:
        if kind in own.slips:
            slips[kind] = _safe(own.slips[kind], trial, partial(_slip_of, case, kind))
        elif own.failure:
            slips[kind] = Failure(f"This shows with our {helpers} in place of yours.")
    if not (own.failure and aided.failure):
        return Verdict(None, slips)

    smallest = _smallest(own.failure, lenient)
    failure = _safe(smallest, trial, partial(_failure_of, case, lenient))
    if not _is_same(own.failure, aided.failure):
        note = f"This test also fails with our {helpers} in place of yours."
        status = Status.WRONG if failure.status is Status.NOT_ATTEMPTED else failure.status
        failure = replace(failure, text=f"{failure.text}\n{note}", status=status)
    return Verdict(failure, slips)


def strictly(trial: Trial, case: Case) -> Failure | None:
    """Judge a case with stand-ins, but with no lenience. A grader runs visible cases so."""
    return verdict(trial, case, lenient=False).failure


def diagnosed(failure: Failure, name: str) -> Failure:
    """Return a failure as the student is shown it, with its known mistake and its picture."""
    return pictured(named(failure, name), current().advice)


def _attempt(
    run: Callable[[], Failure | None], lenient: bool, judge: type[Lenience] = Lenience
) -> Verdict:
    """Run a case once. If `lenient`, its slips are collected and do not fail it."""
    session = current()
    lenience = judge()
    earlier = session.lenience
    session.lenience = lenience if lenient else None
    try:
        return Verdict(run(), lenience.slips)
    finally:
        session.lenience = earlier


def _failure_of(case: Case, lenient: bool, trial: Trial) -> Failure | None:
    return _attempt(partial(case, trial), lenient).failure


def _slip_of(case: Case, kind: Slip, trial: Trial) -> Failure | None:
    return _attempt(partial(case, trial), lenient=True).slips.get(kind)


def _smallest(failure: Failure, lenient: bool) -> Failure:
    """Return the same fault with as few answers typed as possible."""
    if failure.shrunk is None:
        return failure
    return _attempt(failure.shrunk, lenient).failure or failure


def _safe(failure: Failure, trial: Trial, rerun: Rerun) -> Failure:
    """Return a failure in a form that gives no other hidden input away."""
    disclosure = shared().disclosure
    return disclosure.safe(failure, trial, rerun) if disclosure else failure


def _is_same(own: Failure, aided: Failure) -> bool:
    """Tell whether the stand-ins made no difference that the student should be told of."""
    if aided.status is Status.NOT_ATTEMPTED:
        return True
    return ADDRESS.sub("", own.text) == ADDRESS.sub("", aided.text)
