"""Judges a hidden example on what it states, and sets a slip aside to be charged once."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..kit.examples import Example
from ..kit.explanations import changed_input, stopped, wrong_line
from ..kit.failures import ANY_VALUE, Failure, Slip
from ..kit.transcripts import first_difference, typed
from ..kit.workspace import Outcome, ProblemKind
from .forms import as_options, reformed
from .solution import solution


@dataclass
class Lenience:
    slips: dict[Slip, Failure] = field(default_factory=dict)  # the first of each kind
    as_options = staticmethod(as_options)  # for the kit, which does not carry it

    def reconsider(
        self, example: Example, name: str, outcome: Outcome, strict: Failure | None
    ) -> Failure | None:
        """Return what is left of the `strict` failure, once wording and form are set aside."""
        if example.exact and strict and strict.symptom.showed is not None:
            return strict
        problem, shows = outcome.problem, example.shows
        # A call that has stopped is not at fault for the lines that it never came to.
        is_cut_short = problem and problem.kind not in (*example.may_end, ProblemKind.WAITING)
        if shows is None or example.exact:
            if problem and not example.raises:
                return strict
        elif failure := self._conversation(
            example, shows, name, outcome, bool(is_cut_short and not example.raises)
        ):
            return failure
        rest = replace(example, shows=None, returns=ANY_VALUE)
        if failure := rest.first_fault(name, outcome._replace(changed="")):
            if failure.symptom.unwanted and "values" not in example.on:
                self.slips.setdefault(Slip.OTHER, failure)
            else:
                return failure
        if outcome.changed:
            self.slips.setdefault(Slip.CHANGE, changed_input(name, example.arguments, outcome))
        return self._result(example, name, outcome)

    def _conversation(
        self, example: Example, shows: str, name: str, outcome: Outcome, is_cut_short: bool
    ) -> Failure | None:
        arguments, shown = example.arguments, outcome.transcript
        strict = first_difference(shows, shown)
        difference = strict and solution().wording.difference(shows, shown)
        if is_cut_short and not (difference and difference.got):
            return stopped(name, arguments, outcome)
        asked, needed = len(outcome.typed), len(typed(shows))
        asks_wrongly = asked < needed or (
            outcome.is_waiting and ProblemKind.WAITING not in example.may_end
        )
        if not strict:
            return None
        failure = wrong_line(name, arguments, outcome, difference or strict)
        if is_cut_short:
            ending = stopped(name, arguments, outcome).error.removeprefix(name)
            return failure.saying(f"{failure.text}\nLater it{ending}")
        if asks_wrongly:
            if outcome.is_waiting and not (difference and difference.got):
                return stopped(name, arguments, outcome)
            how = "kept asking after" if outcome.is_waiting else f"took only {asked} of"
            return failure.saying(
                f"{failure.text}\nIn all, it {how} the player's {needed} answers."
            )
        if difference and "values" in example.on:
            return failure
        if difference:
            self.slips.setdefault(Slip.OTHER, failure)
        elif strict.expected or not example.is_printed(outcome):
            self.slips.setdefault(Slip.WORDING, failure)
        return None

    def _result(self, example: Example, name: str, outcome: Outcome) -> Failure | None:
        if example.is_expected(outcome.value) or outcome.problem:
            return None
        failure = replace(example, shows=None, never=(), on=["result"]).first_fault(name, outcome)
        assert failure
        if any(
            example.is_expected(reformed(outcome.value, each))
            for each in (example.returns, example.or_returns)
        ):
            self.slips.setdefault(Slip.FORM, failure)
        elif "result" in example.on:
            return failure
        else:
            self.slips.setdefault(Slip.OTHER, failure)
        return None
