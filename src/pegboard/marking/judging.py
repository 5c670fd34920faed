"""Runs a case so that a bug in an earlier exercise costs once, and what is shown is true."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..kit.failures import Failure, Slip, Status
from ..kit.mistakes import named, pictured
from ..kit.session import current
from ..kit.trials import Case, Trial
from .disclosure import ADDRESS, Disclosure
from .lenience import Lenience


class Verdict(NamedTuple):
    failure: Failure | None
    slips: dict[Slip, Failure]


def verdict(trial: Trial, case: Case, lenient: bool) -> Verdict:
    """Try the case with the student's own helpers and, if anything is wrong, with stand-ins.

    The run with stand-ins only decides. What is shown is what the student's own program did.
    """
    versions = trial.versions()
    own = _attempt(partial(case, next(versions)), lenient)
    aided_trial = next(versions, None) if any(own) else None
    aided = _attempt(partial(case, aided_trial), lenient) if aided_trial else own
    if aided.failure and not own.failure:
        aided = own  # it fits the student's own helpers, and not ours
    helpers = ", ".join(aided_trial.stand_ins) if aided_trial else ""

    slips = {}
    for kind in aided.slips:
        if kind in own.slips:
            slips[kind] = _safe(own.slips[kind], trial, partial(_slip, case, kind))
        elif own.failure:
            slips[kind] = Failure(f"This shows with our {helpers} in place of yours.")
    if not (own.failure and aided.failure):
        return Verdict(None, slips)

    smallest = _smallest(own.failure, lenient)
    failure = _safe(smallest, trial, partial(_failure, case, lenient))
    if not _is_same(own.failure, aided.failure):
        note = f"This test also fails with our {helpers} in place of yours."
        status = Status.WRONG if failure.status is Status.NOT_ATTEMPTED else failure.status
        failure = replace(failure, text=f"{failure.text}\n{note}", status=status)
    return Verdict(failure, slips)


def disclosure() -> Disclosure | None:
    """Return what guards the hidden tests' secrets, while a grader is running such a test."""
    return current().shared.get("disclosure")


def strictly(trial: Trial, case: Case) -> Failure | None:
    return verdict(trial, case, lenient=False).failure


def diagnosed(failure: Failure, name: str) -> Failure:
    """Return a failure as the student is shown it: named, and pictured."""
    return pictured(named(failure, name), current().advice)


def _attempt(run: Callable[[], Failure | None], lenient: bool) -> Verdict:
    session, lenience = current(), Lenience()
    earlier, session.lenience = session.lenience, lenience if lenient else None
    try:
        return Verdict(run(), lenience.slips)
    finally:
        session.lenience = earlier


def _failure(case: Case, lenient: bool, trial: Trial) -> Failure | None:
    return _attempt(partial(case, trial), lenient).failure


def _slip(case: Case, kind: Slip, trial: Trial) -> Failure | None:
    return _attempt(partial(case, trial), lenient=True).slips.get(kind)


def _smallest(failure: Failure, lenient: bool) -> Failure:
    """Return the same fault with as few answers typed as possible."""
    return (failure.shrunk and _attempt(failure.shrunk, lenient).failure) or failure


def _safe(failure: Failure, trial: Trial, rerun: Callable[[Trial], Failure | None]) -> Failure:
    guard = disclosure()
    return guard.safe(failure, trial, rerun) if guard else failure


def _is_same(own: Failure, aided: Failure) -> bool:
    """Tell whether stand-ins made no difference that is worth a word."""
    if aided.status is Status.NOT_ATTEMPTED:
        return True
    return ADDRESS.sub("", own.text) == ADDRESS.sub("", aided.text)
