"""Calls a student's function in this process, and reports what it did."""

from __future__ import annotations

import builtins
import difflib
import linecache
import marshal
import random
import re
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import getstate, setstate
from random import seed as reseed  # by name, since a beginner may write `random.seed = 7`
from types import FunctionType
from typing import Any

from .clock import Clock, best_clock, with_limit
from .guard import Stop, enter_student_code
from .python_errors import unknown_name
from .terminal import Terminal, swapped
from .values import plain
from .workspace import RAN_OUT, Outcome, Problem, ProblemKind, Request, as_outcome, class_names

_KINDS = {
    NotImplementedError: ProblemKind.UNFINISHED,
    SystemExit: ProblemKind.EXIT,
    RecursionError: ProblemKind.TOO_DEEP,
    MemoryError: ProblemKind.TOO_BIG,
}


class LocalWorkspace:
    """The functions in a notebook's namespace."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self.constants: dict[str, Any] = {}
        self._one_at_a_time = threading.RLock()

    def source(self) -> str:
        """Return the cells in which the notebook's present functions were defined."""
        files = dict.fromkeys(
            function.__code__.co_filename for function in self._functions().values()
        )
        return "\n".join("".join(linecache.getlines(file)) for file in files)

    def _functions(self) -> dict[str, FunctionType]:
        return {
            name: value
            for name, value in self.namespace.items()
            if isinstance(value, FunctionType) and value.__globals__ is self.namespace
        }

    def stand_ins_for(self, name: str) -> tuple[str, ...]:
        return ()

    def cell_errors(self) -> list[Problem]:
        return []

    def new_guard(self, name: str) -> Clock:
        """Return what limits the calls of the function `name`."""
        return best_clock(self.namespace)

    def call(self, request: Request) -> list[Outcome]:
        function = self.namespace.get(request.name)
        if not callable(function):
            return [Outcome(problem=self._missing(request.name))] * len(request.arguments)
        reused: list[bool] = []
        with self._one_at_a_time, seeded(request.seed), _random_kept_whole():
            guard = self.new_guard(request.name)
            if request.methods:
                function = _method_caller(function, request.methods)
            elif len(request.arguments) > 1 and not request.arguments[0]:
                function = _watching_for_reuse(function, reused)
            terminal = Terminal(guard, request.player)
            with self._prepared(request, terminal), guard.watching(request.effort):
                began = guard.now()
                outcomes = self._call_each(function, request.arguments, guard, terminal)
                seconds = (guard.now() - began) / guard.allowance
        if outcomes and outcomes[-1].problem:
            outcomes[-1] = outcomes[-1]._replace(
                problem=with_limit(outcomes[-1].problem, request.effort)
            )
        if reused and not outcomes[-1].changed:
            outcomes[-1] = outcomes[-1]._replace(changed="the list that it had returned before")
        if request.timed:
            outcomes[-1] = outcomes[-1]._replace(seconds=seconds)
        return outcomes + outcomes[-1:] * (len(request.arguments) - len(outcomes))

    @contextmanager
    def _prepared(self, request: Request, terminal: Terminal) -> Iterator[None]:
        with swapped((self.namespace, plain(self.constants))), terminal.attached(self.namespace):
            yield

    def _call_each(
        self, function: Any, batch: Sequence[tuple[Any, ...]], guard: Clock, terminal: Terminal
    ) -> list[Outcome]:
        """This loop runs thousands of times for each submission, so it does little."""
        outcomes, constants, names = [], self.constants.items(), self.namespace.items()
        for arguments, copies in zip(batch, self._copied(batch), strict=True):
            value, problem = self.guarded(function, copies, guard)
            intact = copies == arguments and constants <= names
            changed = "" if intact else self._undo_change(arguments, copies)
            outcomes.append(as_outcome((value, terminal.take_transcript(), problem, changed, 0)))
            if problem and problem.kind in RAN_OUT:
                break
        return outcomes

    def _copied(self, batch: Sequence[tuple[Any, ...]]) -> Any:
        """Strings are copied too, so that `is` for `==` fails here as it does with typed text."""
        try:
            return marshal.loads(marshal.dumps(list(batch), 2))  # version 2 shares no object
        except ValueError:  # the kit's own types
            return [tuple(map(plain, arguments)) for arguments in batch]

    def _undo_change(self, arguments: tuple[Any, ...], copies: tuple[Any, ...]) -> str:
        """Say which argument or constant a call has changed, and put the constants back."""
        changed = ""
        if copies != arguments:
            before, after = next((a, b) for a, b in zip(arguments, copies, strict=True) if a != b)
            changed = f"its argument {before!r} to {plain(after)!r}"
        for name, constant in self.constants.items():
            if self.namespace.get(name) != constant:
                changed = f"{name} to {plain(self.namespace.get(name))!r}"
                self.namespace[name] = plain(constant)
        return changed

    def guarded(self, function: Any, arguments: Any, guard: Clock) -> tuple[Any, Problem | None]:
        """Return the value of one call, or why there is none."""
        guard.begin_call()
        try:
            value = enter_student_code(function, arguments)
        except BaseException as error:
            reason = guard.end_call()
            if isinstance(error, KeyboardInterrupt) and not self._raised_by_student(error):
                raise
            return None, self._problem(error, reason)
        reason = guard.end_call()
        return (None, Problem(reason)) if reason else (value, None)

    def _problem(self, error: BaseException, reason: ProblemKind | None) -> Problem:
        function, line = self._place(error)
        if reason:
            return Problem(reason, "", function, line)
        if type(error) in _KINDS:
            return Problem(_KINDS[type(error)], "", function, line)
        try:
            detail = f"{type(error).__name__}: {error}"[:500]
        except Exception:
            detail = type(error).__name__
        advice = self._hidden_built_in(line) if "not callable" in detail else ""
        if type(error) is NameError and error.name:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            advice = unknown_name(error.name, {**self.namespace, **frame.f_locals})
        classes = class_names(type(error))
        return Problem(ProblemKind.CRASHED, detail, function, line, classes=classes, advice=advice)

    def _hidden_built_in(self, line: str) -> str:
        for name in re.findall(r"(\w+)\(", line):
            if hasattr(builtins, name) and not callable(self.namespace.get(name, len)):
                return f"A variable named {name} hides Python's own {name}(). Rename it."
        return ""

    def _place(self, error: BaseException) -> tuple[str, str]:
        """Return the student's function and line that were running."""
        name, line = "", ""
        while isinstance(error.__context__, Stop):  # a stop is raised again at `except`
            error = error.__context__
        for frame, number in traceback.walk_tb(error.__traceback__):
            if frame.f_globals is self.namespace:
                code = frame.f_code
                name = name if code.co_name.startswith("<") else code.co_name
                line = linecache.getline(code.co_filename, number or code.co_firstlineno)
        return name, line.strip()[:300]

    def _raised_by_student(self, error: BaseException) -> bool:
        return "KeyboardInterrupt" in self._place(error)[1]

    def _missing(self, name: str) -> Problem:
        if name in self.namespace:
            return Problem(
                ProblemKind.MISSING, f"A variable named {name} has replaced the function."
            )
        functions = {other.lower(): other for other in self._functions()}
        close = difflib.get_close_matches(name.lower(), functions, n=1, cutoff=0.8)
        if close:
            return Problem(
                ProblemKind.MISSING,
                f"There is one named {functions[close[0]]}: compare the spelling.",
            )
        return Problem(ProblemKind.MISSING)


def _method_caller(make: Any, methods: Sequence[str]) -> Any:
    """Return a function whose first call makes an object, and whose later ones call its methods."""
    made, names = list[Any](), iter(methods)

    def call_next(*arguments: Any) -> Any:
        if not made:
            return made.append(make(*arguments))
        found = getattr(made[0], next(names))
        return found(*arguments) if callable(found) or arguments else found

    return call_next


def _watching_for_reuse(function: Any, reused: list[bool]) -> Any:
    """Note when a call changes the very list that the call before it returned."""
    last = copy = None

    def call() -> Any:
        nonlocal last, copy
        result = function()
        if type(result) is list:
            if result is last and result != copy:
                reused.append(True)
            last, copy = result, result[:]
        return result

    return call


@contextmanager
def _random_kept_whole() -> Iterator[None]:
    """A function that assigns to a name in `random` must not spoil it for the next one."""
    names = vars(random).copy()
    try:
        yield
    finally:
        vars(random).update(names)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed `random` for a while, then leave it as it was found."""
    state = getstate()
    reseed(seed)
    try:
        yield
    finally:
        setstate(state)
