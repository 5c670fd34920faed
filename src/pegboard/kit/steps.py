"""Records one call of a student's function, line by line."""

from __future__ import annotations

import inspect
import linecache
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .calls import LocalWorkspace
from .clock import TracingClock
from .terminal import Terminal
from .values import plain
from .workspace import Outcome, ProblemKind, Request

MOST_STEPS = 1000
_MOST_SECONDS = 2  # for the recording itself, which is not charged to the call
_MOST_CHARACTERS = 300


class Step(NamedTuple):
    """A moment of the call: just before a line runs, or as it returns or raises."""

    code: CodeType
    line: int
    event: str  # such as "f returns 3". It is '' before a line
    variables: dict[str, str]
    changed: list[str]  # since the step before it in the same function call
    printed: int  # how much of the transcript there was

    def source(self, line: int) -> str:
        return linecache.getline(self.code.co_filename, line).rstrip()


class Recording(NamedTuple):
    steps: list[Step]
    outcome: Outcome
    is_cut: bool  # the call went on after the last step


class _Recorder(TracingClock):
    """Keeps the steps of the last call in a batch. After its limits, it is only a clock."""

    printed: Callable[[], int]

    def __init__(self, namespace: dict[str, Any], calls: int) -> None:
        super().__init__(namespace)
        self.steps: list[Step] = []
        self.is_cut = False
        self._calls_left, self._spent = calls, 0.0
        self._latest: dict[FrameType, tuple[dict[str, str], bool]] = {}

    def begin_call(self) -> None:
        self._calls_left -= 1
        super().begin_call()

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> None:
        if not (self.is_cut or self._calls_left or self.reason or event == "opcode"):
            began = self.now()
            self._record(frame, event, argument)
            seconds = self.now() - began
            self._spent += seconds
            self._read_at += seconds
        super()._on_line(frame, event, argument)

    def _record(self, frame: FrameType, event: str, argument: Any) -> None:
        code, (earlier, has_raised) = frame.f_code, self._latest.get(frame, ({}, False))
        # A comprehension or a lambda is part of its line, and a generator's `yield` is no return.
        is_return = event == "return"
        if code.co_name.startswith("<") or (is_return and code.co_flags & inspect.CO_GENERATOR):
            return
        if is_return and has_raised:  # Python reports a crash as a return too
            return
        if event == "exception" and argument[0] in (StopIteration, GeneratorExit):
            return
        if len(self.steps) == MOST_STEPS or self._spent > _MOST_SECONDS:
            self.is_cut = True
            return
        said = f"{code.co_name} returns {shown(argument)}" if is_return else ""
        if event == "exception":
            said = f"line {frame.f_lineno} raises {argument[0].__name__}"
        now = {name: _written(value) for name, value in frame.f_locals.items()}
        changed = [name for name in now if earlier.get(name) != now[name]]
        self._latest[frame] = now, event == "exception"
        variables = {name: _shortened(text) for name, text in now.items()}
        self.steps.append(Step(code, frame.f_lineno, said, variables, changed, self.printed()))


def _written(value: Any) -> str:
    """Run no `__repr__` of the student's: inside a trace function, nothing could stop it."""
    try:
        return repr(plain(value))
    except Exception:
        return f"<a {type(value).__name__}>"


def _shortened(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]} …"


def shown(value: Any) -> str:
    return _shortened(_written(value))


class _RecordedWorkspace(LocalWorkspace):
    recorder: _Recorder

    def new_guard(self, name: str) -> _Recorder:
        return self.recorder

    def _prepared(self, request: Request, terminal: Terminal) -> Any:
        self.recorder.printed = terminal.size
        return super()._prepared(request, terminal)


def record(notebook: LocalWorkspace, request: Request) -> Recording:
    """Make the calls of `request`, and return the steps of its last one."""
    workspace = _RecordedWorkspace(notebook.namespace)
    workspace.constants = notebook.constants
    recorder = workspace.recorder = _Recorder(notebook.namespace, len(request.arguments))
    outcome = workspace.call(request)[-1]
    if outcome.problem and outcome.problem.kind is ProblemKind.TOO_LONG:
        # Tracing is slow, so only a call without it tells whether the function is.
        outcome, recorder.is_cut = notebook.call(request)[-1], True
    return Recording(recorder.steps, outcome, recorder.is_cut)
