"""What the solution does with the inputs of one `like_solution`, cut down to what is demanded.

It is worked out once for all students. `comparison.py` sets their calls against it.
"""

from __future__ import annotations

from functools import cached_property

from ..kit.workspace import Outcome, Request
from .accidents import is_only_reordered, is_rearranged, shows_the_same
from .demands import demands_of
from .habits import Habits, habits_in, habits_of
from .shared import shared
from .solution import solution


class Expected:
    """The right outcomes for one batch of calls. The options are those of `like_solution`."""

    def __init__(
        self, request: Request, *, shows: bool, changes: bool, exact: bool, ordered: bool
    ) -> None:
        self._solution = solution()
        self._stand_ins = shared().stand_ins  # None in the source notebook
        self._exact = exact
        self._ordered = ordered
        self.request = request
        outcomes = self._solution.run(request)
        if changes or all(outcome.value is None for outcome in outcomes):
            habits = self.habits
        else:
            habits = Habits(returns=True)  # which settles it, with no more calls
        self.demands = demands_of(habits, shows or (exact and self.habits.prints), changes)
        if self.demands.changes:
            self.request = request._replace(to_change=self.demands.changes)
            outcomes = self._solution.run(self.request)
        self.outcomes = [self._demanded(outcome) for outcome in outcomes]
        self._changes_others = any(outcome.changed for outcome in outcomes)

        written = repr([outcome.value for outcome in outcomes])
        # 1 == True, and "<" begins an object that is not plain data, which equals no result.
        has_odd_values = "True" in written or "False" in written or "<" in written
        has_problems = any(outcome.problem for outcome in outcomes)
        self.equal_means_right = not (has_odd_values or has_problems)

    @cached_property
    def habits(self) -> Habits:
        """What the solution does here, and in the notebook's other tests."""
        here = habits_in(self._solution, [self.request])
        if self._stand_ins is None:
            return here
        elsewhere = habits_of(self._stand_ins, self.request.name)
        return Habits(
            here.returns or elsewhere.returns,
            here.prints or elsewhere.prints,
            here.changes | elsewhere.changes,
        )

    @property
    def may_change_others(self) -> bool:
        """Tell whether the solution changes an argument that an answer need not change."""
        return self._changes_others or bool(self.habits.changes - set(self.demands.changes))

    def _demanded(self, outcome: Outcome) -> Outcome:
        transcript = outcome.transcript if self.demands.shows else ""
        return outcome._replace(transcript=transcript, changed="")

    @cached_property
    def twins(self) -> list[Outcome]:
        """The outcomes with sets backwards, and dictionaries too if that only changes an order."""
        if self._ordered or self._stand_ins is None:
            return self.outcomes
        with_dictionaries = self.twins_with_dictionaries
        if all(map(is_only_reordered, self.outcomes, with_dictionaries)):
            return with_dictionaries
        return self.twins_with_sets

    @cached_property
    def twins_with_sets(self) -> list[Outcome]:
        return [self._demanded(twin) for twin in self._solution.run_backwards(self.request, False)]

    @cached_property
    def twins_with_dictionaries(self) -> list[Outcome]:
        return [self._demanded(twin) for twin in self._solution.run_backwards(self.request, True)]

    def nearest_to(self, got: Outcome, index: int) -> Outcome:
        """Return the right outcome, with each part of `got` that differs only by an accident."""
        right = self.outcomes[index]
        if right.problem or got.problem or got._replace(changed="") == right:
            return right
        twin = self.twins[index]
        if is_rearranged(got.value, right.value, twin.value):
            right = right._replace(value=got.value)
        if is_rearranged(got.after, right.after, twin.after):
            right = right._replace(after=got.after)
        if self.demands.shows and shows_the_same(
            got.transcript, right.transcript, twin.transcript, self._exact
        ):
            right = right._replace(transcript=got.transcript)
        return right
