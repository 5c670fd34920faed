"""Runs a case so that a bug in an earlier exercise costs once, and what is shown is true."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..kit.failures import Failure, Slip, Status
from ..kit.mistakes import named, pictured
from ..kit.session import current
from ..kit.trials import Case, Trial
from .lenience import Lenience

_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")  # of an object: it differs from run to run


class Verdict(NamedTuple):
    failure: Failure | None
    slips: dict[Slip, Failure]


def verdict(trial: Trial, case: Case, lenient: bool) -> Verdict:
    """Try the case with the student's own helpers and, if anything is wrong, with stand-ins."""
    versions = trial.versions()
    own = _attempt(partial(case, next(versions)), lenient)
    aided_trial = next(versions, None) if any(own) else None
    if aided_trial is None:
        return _smallest(own, lenient)
    aided = _attempt(partial(case, aided_trial), lenient)
    if aided.failure and not own.failure:
        return own  # it fits the student's own helpers, and not ours
    slips = {
        kind: _shown(own.slips.get(kind), each, aided_trial)
        for kind, each in aided.slips.items()
        if kind in own.slips or own.failure
    }
    if not (own.failure and aided.failure):
        return Verdict(None, slips)
    failures = (_smallest(each, lenient).failure for each in (own, aided))
    return Verdict(_shown(next(failures), next(failures), aided_trial), slips)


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


def _smallest(found: Verdict, lenient: bool) -> Verdict:
    if not (found.failure and (shrunk := found.failure.shrunk)):
        return found
    return found._replace(failure=_attempt(shrunk, lenient).failure)


def _shown(own: Failure | None, aided: Failure | None, trial: Trial) -> Failure:
    """Prefer what the student can see for themselves. Otherwise, say that stand-ins took part."""
    assert aided
    only_ours_crashes = aided.status is Status.CRASHED and own and own.status is Status.WRONG
    if own and (_ADDRESS.sub("", own.text) == _ADDRESS.sub("", aided.text) or only_ours_crashes):
        return own
    if aided.status is Status.NOT_ATTEMPTED:
        return aided
    note = f"With our {', '.join(trial.stand_ins)} in place of yours:"
    error = aided.error and f"{note} {aided.error}"
    return replace(aided, text=f"{note}\n{aided.text}", error=error)
