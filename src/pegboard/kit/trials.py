"""Defines a trial, the student's function ready to be called, and a case, which tests a trial.

At grading a trial may have stand-ins: the solutions of earlier exercises, used in place of the
student's. That is how a bug in an earlier exercise costs marks only once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .failures import Failure
from .workspace import Files, Outcome, Player, Request, Workspace


@dataclass
class Samples:
    """Lets a case with very many inputs try only a few, while a search tries edit after edit."""

    is_in_use: bool = False  # if not, all inputs are tried, and the telling ones are remembered
    places: dict[Any, list[int]] = field(default_factory=dict)  # of those inputs, for each case
    batches: int = 0  # how often such a case has been judged
    wrong: int = 0  # how many calls have gone wrong

    def remember(self, case: Any, count: int, wrong: Sequence[int]) -> None:
        """Add a few of the wrong ones among `count` inputs to the sample, and a few others."""
        places = self.places.setdefault(case, _spread(range(count)))
        places[:] = sorted({*places, *_spread(wrong)})


def _spread(places: Sequence[int]) -> list[int]:
    """Return the first two, and about four more from all over."""
    return [*places[:2], *places[2 :: len(places) // 4 + 1]]


@dataclass(frozen=True)
class Trial:
    """One function under test, with the student's own earlier functions or with stand-ins."""

    workspace: Workspace
    name: str
    seed: int = 0
    stand_ins: tuple[str, ...] = ()
    memo: dict[Any, Any] = field(default_factory=dict)  # for cases that share their calls
    files: Files = ()  # that each call finds in its folder
    samples: Samples | None = None  # only in a search

    def calls(
        self,
        arguments: Sequence[tuple[Any, ...]],
        *,
        player: Player = (),
        seed: int = 0,
        effort: float = 1,
        timed: bool = False,
        methods: Sequence[str] = (),
        to_change: Sequence[int] = (),
    ) -> list[Outcome]:
        """Call the function with each tuple of arguments. `Request` explains the options."""
        seed += self.seed * 100_003  # so that the draws under two trial seeds do not overlap
        request = Request(
            self.name, arguments, player, seed, self.stand_ins, effort, timed, methods
        )
        return self.workspace.call(request._replace(files=self.files, to_change=to_change))

    def read(self) -> Outcome:
        """Return the value of the variable `name`, as an outcome."""
        request = Request(self.name, [()], stand_ins=self.stand_ins, is_variable=True)
        return self.workspace.call(request)[0]

    def call(self, *arguments: Any, **options: Any) -> Outcome:
        return self.calls([arguments], **options)[0]

    def versions(self) -> Iterator[Trial]:
        """Yield this trial, and then the same with stand-ins, if the function uses any."""
        yield self
        if self.with_stand_ins:
            yield self.with_stand_ins

    @cached_property
    def with_stand_ins(self) -> Trial | None:
        """The same trial with stand-ins, or None if the function uses no earlier exercise."""
        stand_ins = self.workspace.stand_ins_for(self.name)
        return Trial(self.workspace, self.name, self.seed, stand_ins) if stand_ins else None


Case = Callable[[Trial], Failure | None]


@dataclass(frozen=True, eq=False)
class AllOf:
    """A case that gives the first failure of several."""

    cases: tuple[Case, ...]

    def __call__(self, trial: Trial) -> Failure | None:
        for case in self.cases:
            if failure := case(trial):
                return failure
        return None


def all_of(cases: Iterable[Case]) -> Case:
    """Make one case that gives the first failure of `cases`."""
    kept = tuple(cases)
    if not kept:
        raise ValueError("A behavior needs at least one case.")
    return AllOf(kept)
