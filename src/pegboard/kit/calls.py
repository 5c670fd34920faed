"""Calls a student's function in this process, and reports what it did.

`LocalWorkspace.call` is the way in. Around each call it seeds `random`, copies the arguments,
attaches a pretend terminal (`terminal.py`) and starts a clock (`clock.py`). Whatever the function
does then, the caller gets an `Outcome`.
"""

from __future__ import annotations

import builtins
import difflib
import linecache
import marshal
import random
import re
import threading
import traceback
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import getstate, setstate
from random import seed as reseed  # by name, since a beginner may write `random.seed = 7`
from types import FunctionType
from typing import Any

from .clock import Clock, best_clock, with_limit
from .folders import in_folder_with
from .guard import Stop, enter_student_code
from .python_errors import unknown_name
from .terminal import Terminal, swapped
from .values import plain
from .workspace import RAN_OUT, Outcome, Problem, ProblemKind, Request, class_names

# Exceptions that are explained in their own way, and not as a crash.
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
        self.constants: dict[str, Any] = {}  # those given to `protect`, with their values then
        self.given_functions: set[str] = set()  # the instructor's, which `watch` steps over
        self._one_at_a_time = threading.RLock()

    def source(self) -> str:
        """Return the cells in which the notebook's present functions were defined."""
        cells = {}
        for function in self._functions().values():
            filename = function.__code__.co_filename
            cells[filename] = "".join(linecache.getlines(filename))
        return "\n".join(cells.values())

    def _functions(self) -> dict[str, FunctionType]:
        """Return the functions that were defined in the notebook, and not imported into it."""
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
        if request.is_variable:
            return [self.read(request)]
        function = self.namespace.get(request.name)
        if not callable(function):
            return [Outcome(problem=self._missing(request.name))] * len(request.arguments)
        reuse_detector = _ReuseDetector(function)
        if request.methods:
            function = _MethodCaller(function, request.methods)
        elif len(request.arguments) > 1 and not request.arguments[0]:
            function = reuse_detector

        with self._one_at_a_time, seeded(request.seed), _random_restored():
            guard = self.new_guard(request.name)
            terminal = Terminal(guard, request.player)
            with (
                in_folder_with(request.files, self._file_names(request)),
                self._prepared(request, terminal),
                guard.watching(request.effort),
            ):
                began = guard.now()
                outcomes = self._call_each(function, request, guard, terminal)
                seconds = (guard.now() - began) / guard.allowance
        if not outcomes:
            return []

        last = outcomes.pop()
        if last.problem:
            last = last._replace(problem=with_limit(last.problem, request.effort))
        if reuse_detector.has_seen_reuse and not last.changed:
            last = last._replace(changed="the list that it had returned before")
        if request.timed:
            last = last._replace(seconds=seconds)
        # If the batch was given up, its last outcome also stands for the calls that were not made.
        return outcomes + [last] * (len(request.arguments) - len(outcomes))

    def read(self, request: Request) -> Outcome:
        """Return the value of a variable."""
        if request.name in self.namespace:
            return Outcome(plain(self.namespace[request.name]))
        variables = {other.lower(): other for other in self.namespace if other[0] != "_"}
        close = difflib.get_close_matches(request.name.lower(), variables, n=1, cutoff=0.85)
        advice = f"There is one named {variables[close[0]]}: compare the spelling." if close else ""
        return Outcome(problem=Problem(ProblemKind.MISSING, advice))

    def _file_names(self, request: Request) -> str:
        """Return all the text in which a call with files may name one of the notebook's own."""
        if not request.files:
            return ""
        texts = [value for value in self.namespace.values() if type(value) is str]
        return f"{self.source()} {request.arguments!r} {[text[:300] for text in texts]!r}"

    @contextmanager
    def _prepared(self, request: Request, terminal: Terminal) -> Iterator[None]:
        """Give the namespace fresh copies of the constants, and the pretend terminal."""
        with swapped((self.namespace, plain(self.constants))), terminal.attached(self.namespace):
            yield

    def _call_each(
        self, function: Any, request: Request, guard: Clock, terminal: Terminal
    ) -> list[Outcome]:
        """Make the calls of a batch, but stop after one that ran out of time or room."""
        outcomes = []
        for arguments, copies in zip(request.arguments, _copied(request.arguments), strict=True):
            value, problem = self.guarded(function, copies, guard)
            changed = self._undo_change(arguments, copies, request.to_change)
            outcome = Outcome(value, terminal.take_transcript(), problem, changed)
            if request.to_change:
                outcome = outcome._replace(after=_changes(arguments, copies, request.to_change))
            outcomes.append(outcome)
            if problem and problem.kind in RAN_OUT:
                break
        return outcomes

    def _undo_change(
        self, arguments: tuple[Any, ...], copies: tuple[Any, ...], to_change: Sequence[int]
    ) -> str:
        """Say which other argument or constant a call has changed, and put the constants back."""
        changed = ""
        if copies != arguments:
            for position, (before, after) in enumerate(zip(arguments, copies, strict=True)):
                if before != after and position not in to_change:
                    changed = f"its argument {before!r} to {plain(after)!r}"
                    break
        for name, constant in self.constants.items():
            value = self.namespace.get(name)
            if value is not constant and value != constant:
                changed = f"{name} to {plain(value)!r}"
                self.namespace[name] = plain(constant)
        return changed

    def guarded(self, function: Any, arguments: Any, guard: Clock) -> tuple[Any, Problem | None]:
        """Make one call under the guard. Return its value, or the problem that ended it."""
        guard.begin_call()
        try:
            value = enter_student_code(function, arguments)
        except BaseException as error:
            reason = guard.end_call()
            if isinstance(error, KeyboardInterrupt) and not self._raised_by_student(error):
                raise
            return None, self._problem(error, reason)
        reason = guard.end_call()
        if reason:  # the student's code caught the stop, and returned
            return None, Problem(reason)
        return value, None

    def _problem(self, error: BaseException, reason: ProblemKind | None) -> Problem:
        """Describe the exception that ended a call. `reason` is the guard's, if it stopped it."""
        function, line = self._place(error)
        if reason:
            return Problem(reason, "", function, line)
        if type(error) in _KINDS:
            return Problem(_KINDS[type(error)], "", function, line)
        try:
            detail = f"{type(error).__name__}: {error}"[:500]
        except Exception:  # from the student's own __str__
            detail = type(error).__name__
        advice = self._hidden_built_in(line) if "not callable" in detail else ""
        if type(error) is NameError and error.name:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            advice = self._unknown_name(error.name, {**self.namespace, **frame.f_locals})
        classes = class_names(type(error))
        return Problem(ProblemKind.CRASHED, detail, function, line, classes=classes, advice=advice)

    def _unknown_name(self, name: str, known: Mapping[str, Any]) -> str:
        """Explain a NameError. `known` holds the names that the line could have used."""
        return unknown_name(name, known)

    def _hidden_built_in(self, line: str) -> str:
        """Return advice if the line calls a built-in function whose name a variable has taken."""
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
                if not code.co_name.startswith("<"):  # such as <lambda> or <listcomp>
                    name = code.co_name
                line = linecache.getline(code.co_filename, number or code.co_firstlineno)
        return name, line.strip()[:300]

    def _raised_by_student(self, error: BaseException) -> bool:
        """Tell a `raise KeyboardInterrupt` in the student's code from the stop button."""
        return "KeyboardInterrupt" in self._place(error)[1]

    def _missing(self, name: str) -> Problem:
        """Describe a function that is not there, with the likely cause."""
        if name in self.namespace:
            return Problem(
                ProblemKind.MISSING, f"A variable named {name} has replaced the function."
            )
        if similar := self._similar_function(name):
            return Problem(
                ProblemKind.MISSING, f"There is one named {similar}: compare the spelling."
            )
        return Problem(ProblemKind.MISSING)

    def _similar_function(self, name: str, besides: Collection[str] = ()) -> str:
        """Return the function whose name is spelled nearly like `name`, or ''."""
        functions = {other.lower(): other for other in self._functions() if other not in besides}
        close = difflib.get_close_matches(name.lower(), functions, n=1, cutoff=0.8)
        return functions[close[0]] if close else ""


def _changes(
    arguments: tuple[Any, ...], copies: tuple[Any, ...], positions: Sequence[int]
) -> tuple[tuple[int, Any], ...]:
    """Return the position and the new value of each of these arguments that a call has changed."""
    changes = []
    for position, before in enumerate(arguments):
        if position in positions and plain(copies[position]) != before:
            changes.append((position, plain(copies[position])))
    return tuple(changes)


def _copied(batch: Sequence[tuple[Any, ...]]) -> Any:
    """Return a deep copy of a batch's arguments.

    Strings are copied too, so that `is` in place of `==` fails here as it does with typed text.
    """
    try:
        return marshal.loads(marshal.dumps(list(batch), 2))  # version 2 shares no object
    except ValueError:  # a game's own types
        return [tuple(map(plain, arguments)) for arguments in batch]


class _MethodCaller:
    """A function whose first call makes an object, and whose later ones call its methods."""

    def __init__(self, make: Any, methods: Sequence[str]) -> None:
        self._make = make
        self._methods = iter(methods)
        self._is_made = False

    def __call__(self, *arguments: Any) -> Any:
        if not self._is_made:
            self._object = self._make(*arguments)
            self._is_made = True
            return None
        attribute = getattr(self._object, next(self._methods))
        if callable(attribute) or arguments:
            return attribute(*arguments)
        return attribute


class _ReuseDetector:
    """Calls a function, and notices if it changes the very list that it returned the last time."""

    def __init__(self, function: Any) -> None:
        self.has_seen_reuse = False
        self._function = function
        self._last_list: list[Any] | None = None
        self._its_items: list[Any] = []

    def __call__(self) -> Any:
        result = self._function()
        if type(result) is list:
            if result is self._last_list and result != self._its_items:
                self.has_seen_reuse = True
            self._last_list = result
            self._its_items = result.copy()
        return result


@contextmanager
def _random_restored() -> Iterator[None]:
    """Put back the functions of `random` afterwards, in case a student has assigned to one."""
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
