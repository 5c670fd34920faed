"""Runs cases against one function, so that a bug in an earlier exercise costs marks once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .failures import Failure
from .seam import Outcome, Player, Request, Workspace


@dataclass(frozen=True)
class Trial:
    """One function under test, with the student's own earlier functions or with stand-ins."""

    workspace: Workspace
    name: str
    seed: int = 0
    stand_ins: tuple[str, ...] = ()
    memo: dict[Any, Any] = field(default_factory=dict)  # for cases that share their calls

    def calls(
        self,
        arguments: Sequence[tuple[Any, ...]],
        *,
        player: Player = (),
        seed: int = 0,
        effort: float = 1,
        timed: bool = False,
    ) -> list[Outcome]:
        seed += self.seed * 100_003
        request = Request(self.name, arguments, player, seed, self.stand_ins, effort, timed)
        return self.workspace.call(request)

    def call(
        self, *arguments: Any, player: Player = (), seed: int = 0, effort: float = 1
    ) -> Outcome:
        return self.calls([arguments], player=player, seed=seed, effort=effort)[0]


Case = Callable[[Trial], Failure | None]


def all_of(cases: Sequence[Case]) -> Case:
    """Make one case that gives the first failure of `cases`."""
    return lambda trial: next(filter(None, (case(trial) for case in cases)), None)


def judge(
    workspace: Workspace, name: str, cases: Sequence[Case], seed: int = 0
) -> list[Failure | None]:
    """Return each case's failure. One that fails is tried again with stand-ins, if any."""
    own = Trial(workspace, name, seed)
    failures = [case(own) for case in cases]
    stand_ins = workspace.stand_ins_for(name) if any(failures) else ()
    if not stand_ins:
        return failures
    aided = Trial(workspace, name, seed, stand_ins)
    return [failure and case(aided) for case, failure in zip(cases, failures, strict=True)]
