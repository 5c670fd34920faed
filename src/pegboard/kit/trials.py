"""Runs cases against one function, so that a bug in an earlier exercise costs marks once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .failures import Failure
from .workspace import Outcome, Player, Request, Workspace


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
        methods: Sequence[str] = (),
    ) -> list[Outcome]:
        seed += self.seed * 100_003
        request = Request(
            self.name, arguments, player, seed, self.stand_ins, effort, timed, methods
        )
        return self.workspace.call(request)

    def call(self, *arguments: Any, **options: Any) -> Outcome:
        return self.calls([arguments], **options)[0]

    def versions(self) -> Iterator[Trial]:
        """Yield this trial, and then the same with stand-ins, if the function uses any."""
        yield self
        if self._aided.stand_ins:
            yield self._aided

    @cached_property
    def _aided(self) -> Trial:
        return Trial(self.workspace, self.name, self.seed, self.workspace.stand_ins_for(self.name))


Case = Callable[[Trial], Failure | None]


def all_of(cases: Iterable[Case]) -> Case:
    """Make one case that gives the first failure of `cases`."""
    kept = tuple(cases)
    if not kept:
        raise ValueError("A behavior needs at least one case.")
    return lambda trial: next(filter(None, (case(trial) for case in kept)), None)
