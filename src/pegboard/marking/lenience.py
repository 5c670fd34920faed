"""Judges a hidden example only on what it is about, and sets a slip aside to be charged once.

An example first judges a call strictly. While a hidden test runs, it then asks `reconsider` whether
the fault is real. Other wording, a result in another form or a changed list is only a slip.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..kit.examples import Example
from ..kit.explanations import changed_input, how_it_ended, stopped, wrong_line
from ..kit.failures import ANY_VALUE, Failure, Slip
from ..kit.transcripts import first_difference, typed
from ..kit.values import reformed
from ..kit.workspace import Outcome, Problem, ProblemKind
from .solution import solution


@dataclass
class Lenience:
    slips: dict[Slip, Failure] = field(default_factory=dict)  # the first of each kind

    def reconsider(
        self, example: Example, name: str, outcome: Outcome, strict: Failure | None
    ) -> Failure | None:
        """Return what is left of the `strict` failure, once wording and form are set aside."""
        if example.exact and strict and strict.symptom.showed is not None:
            return strict  # here the wording is the task
        if example.shows is None or example.exact:
            if outcome.problem and not example.raises:
                return strict
        elif failure := self._judge_transcript(example, example.shows, name, outcome):
            return failure
        if failure := self._judge_the_rest(example, name, outcome):
            return failure
        if outcome.changed:
            self.slips.setdefault(Slip.CHANGE, changed_input(name, example.arguments, outcome))
        return self._judge_result(example, name, outcome)

    def _judge_transcript(
        self, example: Example, shows: str, name: str, outcome: Outcome
    ) -> Failure | None:
        """Fail a call that asks wrongly or shows wrong values. Other wording is a slip."""
        in_wording = first_difference(shows, outcome.to_compare)
        in_values = solution().wording.difference(shows, outcome.to_compare) if in_wording else None
        showed_wrong_values = bool(in_values and in_values.got)
        stop = _unexpected_stop(example, outcome)
        # A call that has stopped is not at fault for the lines that it never came to.
        if stop and not showed_wrong_values:
            return stopped(name, example.arguments, outcome)
        if not in_wording:
            return None

        failure = wrong_line(name, example.arguments, outcome, in_values or in_wording)
        if stop:
            return failure.saying(f"{failure.text}\nLater it {how_it_ended(stop)}")
        asked, needed = len(outcome.typed), len(typed(shows))
        asks_too_often = outcome.is_waiting and ProblemKind.WAITING not in example.may_end
        if asked < needed or asks_too_often:
            if outcome.is_waiting and not showed_wrong_values:
                return stopped(name, example.arguments, outcome)
            how = "kept asking after" if outcome.is_waiting else f"took only {asked} of"
            count = f"In all, it {how} the player's {needed} answers."
            return failure.saying(f"{failure.text}\n{count}")
        if in_values and "values" in example.on:
            return failure
        if in_values:
            self.slips.setdefault(Slip.OTHER, failure)
        elif in_wording.expected or not example.is_printed(outcome):
            self.slips.setdefault(Slip.WORDING, failure)
        return None

    def _judge_the_rest(self, example: Example, name: str, outcome: Outcome) -> Failure | None:
        """Judge how the call ended, and the phrases that it must not show."""
        rest = replace(example, shows=None, returns=ANY_VALUE)
        failure = rest.first_fault(name, outcome._replace(changed=""))
        if failure and failure.symptom.unwanted and "values" not in example.on:
            self.slips.setdefault(Slip.OTHER, failure)
            return None
        return failure

    def _judge_result(self, example: Example, name: str, outcome: Outcome) -> Failure | None:
        """Fail a wrong result, if the example is about results. Another form is a slip."""
        if example.is_expected(outcome.value) or outcome.problem:
            return None
        failure = replace(example, shows=None, never=(), on=["result"]).first_fault(name, outcome)
        assert failure
        for right in (example.returns, example.or_returns):
            if example.is_expected(reformed(outcome.value, right)):
                self.slips.setdefault(Slip.FORM, failure)
                return None
        if "result" in example.on:
            return failure
        self.slips.setdefault(Slip.OTHER, failure)
        return None


class NoExcuses(Lenience):
    """For a search, to which a slip is a failure too. It saves the work of telling them apart."""

    def reconsider(
        self, example: Example, name: str, outcome: Outcome, strict: Failure | None
    ) -> Failure | None:
        return strict or super().reconsider(example, name, outcome, strict)


def _unexpected_stop(example: Example, outcome: Outcome) -> Problem | None:
    """Return the problem that cut a call short, unless it is allowed or only a wait for input."""
    problem = outcome.problem
    if not problem or example.raises or problem.kind in (*example.may_end, ProblemKind.WAITING):
        return None
    return problem
