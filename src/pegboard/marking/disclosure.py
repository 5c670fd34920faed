"""Decides what a student may read of a failed hidden test.

The process that runs the hidden tests has seen all their inputs, and student code can put those
into a result, a printed line or an error. So that process gives only the verdict. The failed call
is repeated in a fresh process, which knows nothing else, and only what it does there is quoted.
A call with `files=` is never repeated or quoted: see `secret_files.py`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from ..kit.explanations import stopped, what_it_did
from ..kit.failures import Failure
from ..kit.trials import Trial
from ..kit.workspace import Outcome, Request, Workspace
from .secret_files import withheld

ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")  # of an object: it differs from run to run
_TIME_LIMIT = re.compile(r"[\d.]{1,4} seconds?")
_DIFFERS_ALONE = (
    "This call failed in the hidden tests, where other calls came before it. Alone, it does"
    " something else:"
)
_PASSES_ALONE = "This test failed when other tests came before it, and passed when it ran alone."
_WHY_IT_MAY_DIFFER = "Does the result depend on an earlier call, or on chance?"

Rerun = Callable[[Trial], Failure | None]


class Disclosure:
    """Logs the hidden calls of one submission, and makes their failures fit to be shown."""

    def __init__(
        self,
        workspace: Workspace,
        in_fresh_process: Callable[[], AbstractContextManager[None]],
        own_code: str,
    ) -> None:
        """Inside `in_fresh_process()`, the calls of `workspace` go to a new process."""
        self._workspace = workspace
        self._in_fresh_process = in_fresh_process
        self._own_code = own_code
        self._log: list[tuple[Request, list[Outcome]]] = []
        self._repeated: dict[str, Outcome] = {}
        self._fresh_trials: dict[str, Trial] = {}
        self._calls_with_files = 0  # so far, in any process

    def recording(self, request: Request) -> tuple[Request, Callable[[list[Outcome]], None]]:
        """Return the request to send, and the function that logs its outcomes.

        A player that is a function may not answer the same twice, so its answers are kept.
        """
        self._calls_with_files += bool(request.files)
        player = request.player
        answers: list[Any] = []

        def answer(transcript: str) -> Any:
            assert callable(player)
            answers.append(player(transcript))
            return answers[-1]

        def log(outcomes: list[Outcome]) -> None:
            if callable(player) and len(outcomes) == 1:
                self._log.append((request._replace(player=answers), outcomes))
            else:
                self._log.append((request, outcomes))

        if callable(player):
            return request._replace(player=answer), log
        return request, log

    def safe(self, failure: Failure, trial: Trial, rerun: Rerun) -> Failure:
        """Return the failure as it may be shown. `rerun` runs its case again, on another trial."""
        if failure.quoted or failure.without_files:
            return self.with_checked_quote(failure)
        # An author's own text may quote any call of its case, so the whole case is repeated.
        fresh = self._fresh_trials.setdefault(trial.name, replace(trial, memo={}))
        calls_with_files = self._calls_with_files
        with self._in_fresh_process():
            again = rerun(fresh)
        if self._calls_with_files > calls_with_files and (again is None or again.has_a_call):
            del self._fresh_trials[trial.name]  # its memo holds what came of the files
            return withheld(failure, self._own_code)
        if again is None:
            return Failure(f"{_PASSES_ALONE}\n{_WHY_IT_MAY_DIFFER}", status=failure.status)
        return replace(again, quoted=None)

    def with_checked_quote(self, failure: Failure) -> Failure:
        """Keep a failure's text if the call that it quotes does the same in a fresh process."""
        if failure.without_files:
            return withheld(failure, self._own_code)
        if not failure.quoted:
            return failure
        arguments, quoted = failure.quoted
        texts = self._students_texts(quoted)
        if not texts:
            return failure
        request = self._request_for(arguments, texts)
        if request is None:
            return Failure("A call of the hidden tests failed.", status=failure.status)
        if request.files:
            return withheld(failure, self._own_code)
        alone = self._repeat(request)
        if self._covers(alone, texts):
            return replace(failure, quoted=None)
        name, arguments = request.last_call()
        if alone.problem:
            return replace(stopped(name, arguments, alone), quoted=None)
        text = f"{_DIFFERS_ALONE}\n{what_it_did(name, arguments, alone)}\n{_WHY_IT_MAY_DIFFER}"
        return Failure(text, symptom=failure.symptom, status=failure.status)

    def _students_texts(self, outcome: Outcome) -> dict[str, str]:
        """Return each part of an outcome in which student code could have hidden a secret."""
        texts = {"transcript": outcome.transcript, "changed": outcome.changed}
        if outcome.value is not None and not isinstance(outcome.value, bool):
            texts["value"] = repr(outcome.value)
        if outcome.after:
            texts["after"] = repr(outcome.after)
        if problem := outcome.problem:
            texts |= {"detail": problem.detail, "advice": problem.advice}
            for part, text in {"function": problem.function, "line": problem.line}.items():
                if text not in self._own_code:
                    texts[part] = text
            if not _TIME_LIMIT.fullmatch(problem.limit):
                texts["limit"] = problem.limit
        return {part: ADDRESS.sub("", text) for part, text in texts.items() if text}

    def _covers(self, outcome: Outcome, texts: dict[str, str]) -> bool:
        """Tell whether an outcome has all these texts. A batch keeps only a transcript's end."""
        own = self._students_texts(outcome)
        if own.get("transcript", "").endswith(texts.get("transcript", "")):
            own["transcript"] = texts.get("transcript", "")
        return all(own.get(part) == text for part, text in texts.items())

    def _request_for(self, arguments: tuple[Any, ...], texts: dict[str, str]) -> Request | None:
        """Find the hidden call that gave these texts, and return the request for it alone."""
        # A call that timed out is not made again, and its outcome then stands for later ones.
        for any_arguments in (False, True):
            for request, outcomes in reversed(self._log):
                for index, outcome in enumerate(outcomes):
                    fits = any_arguments or request.arguments[index] == arguments
                    if fits and self._covers(outcome, texts):
                        return _narrowed(request, index)
        return None

    def _repeat(self, request: Request) -> Outcome:
        """Make a request's calls in a fresh process, once, and return the last outcome."""
        key = repr(request)
        if key not in self._repeated:
            with self._in_fresh_process():
                self._repeated[key] = self._workspace.call(request)[-1]
        return self._repeated[key]


def _narrowed(request: Request, index: int) -> Request:
    """Cut a batch down to one call.

    The earlier calls on the same object stay, and so do those with the same arguments, which give
    no other input away.
    """
    calls = request.arguments[: index + 1]
    if not request.methods:
        calls = [arguments for arguments in calls if arguments == calls[-1]]
    return request._replace(arguments=calls)
