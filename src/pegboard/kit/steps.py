"""Records one call of a student's function, line by line, for `pegboard.watch`."""

from __future__ import annotations

import inspect
import linecache
from collections.abc import Callable, Collection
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
_GLANCE = 0.1  # the effort for a call that need not be followed to its end


class Step(NamedTuple):
    """A moment of the call: just before a line runs, or as it returns or raises."""

    code: CodeType
    line: int
    event: str  # such as "f returns 3". It is '' before a line
    variables: dict[str, str]
    changed: list[str]  # since the step before it in the same function call
    printed: int  # how much of the transcript there was

    def source(self, line: int) -> str:
        """Return the text of a line in the cell that this step is in."""
        return linecache.getline(self.code.co_filename, line).rstrip()


class Recording(NamedTuple):
    """The steps of one call, and how it ended."""

    steps: list[Step]
    outcome: Outcome
    is_cut: bool  # the call went on after the last step


class _StepRecorder(TracingClock):
    """Keeps the steps of the last call in a batch. After its limits, it is only a clock."""

    printed: Callable[[], int]  # returns the length of the transcript so far
    stepped_over: Collection[str] = ()  # functions whose own lines are no steps

    def __init__(self, namespace: dict[str, Any], calls: int, to_the_end: bool) -> None:
        super().__init__(namespace)
        self.steps: list[Step] = []
        self.is_cut = False
        self._calls_left = calls
        self._to_the_end = to_the_end
        self._seconds_spent = 0.0
        self._variables: dict[FrameType, dict[str, str]] = {}  # at each frame's latest step
        self._raising: set[FrameType] = set()  # the frames whose latest step was an exception

    def begin_call(self) -> None:
        self._calls_left -= 1
        super().begin_call()

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> None:
        is_recording = self._calls_left == 0 and not self.is_cut and not self.reason
        if is_recording and event != "opcode":
            began = self.now()
            self._record(frame, event, argument)
            seconds = self.now() - began
            self._seconds_spent += seconds
            self._read_at += seconds  # so that the call is not charged for it
        super()._on_line(frame, event, argument)

    def _record(self, frame: FrameType, event: str, argument: Any) -> None:
        if not self._is_a_step(frame, event, argument):
            return
        if len(self.steps) == MOST_STEPS or self._seconds_spent > _MOST_SECONDS:
            self.is_cut = True
            if not self._to_the_end:
                self._run_out(ProblemKind.TOO_LONG)
            return
        self._raising.discard(frame)
        description = ""
        if event == "return":
            description = f"{frame.f_code.co_name} returns {shown(argument)}"
        elif event == "exception":
            description = f"line {frame.f_lineno} raises {argument[0].__name__}"
            self._raising.add(frame)

        earlier = self._variables.get(frame, {})
        now = {name: _written(value) for name, value in frame.f_locals.items()}
        self._variables[frame] = now
        changed = [name for name in now if earlier.get(name) != now[name]]
        variables = {name: _shortened(text) for name, text in now.items()}
        step = Step(frame.f_code, frame.f_lineno, description, variables, changed, self.printed())
        self.steps.append(step)

    def _is_a_step(self, frame: FrameType, event: str, argument: Any) -> bool:
        """Tell whether a student would see this trace event as a step of their program."""
        if frame.f_code.co_name.startswith("<"):  # a comprehension or a lambda is part of its line
            return False
        if frame.f_code.co_name in self.stepped_over:
            return False
        if event == "return":  # Python reports a `yield` and a crash as a return too
            is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
            return not is_generator and frame not in self._raising
        if event == "exception":
            return argument[0] not in (StopIteration, GeneratorExit)
        return True


def _written(value: Any) -> str:
    """Write a value without its own `__repr__`, which nothing could stop in a trace function."""
    try:
        return repr(plain(value))
    except Exception:
        return f"<a {type(value).__name__}>"


def _shortened(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]} …"


def shown(value: Any) -> str:
    """Write a value for the student, cut off if it is long."""
    return _shortened(_written(value))


class _RecordedWorkspace(LocalWorkspace):
    """A workspace whose clock is a recorder."""

    recorder: _StepRecorder

    def new_guard(self, name: str) -> _StepRecorder:
        return self.recorder

    def _prepared(self, request: Request, terminal: Terminal) -> Any:
        self.recorder.printed = terminal.size
        return super()._prepared(request, terminal)


def record(notebook: LocalWorkspace, request: Request, to_the_end: bool = True) -> Recording:
    """Make the calls of `request`, and return the steps of its last one.

    Unless it goes `to_the_end`, the call is stopped as soon as no more steps are kept. The outcome
    of a recording that is cut then has only the transcript so far.
    """
    if not to_the_end:
        request = request._replace(effort=min(request.effort, _GLANCE))
    workspace = _RecordedWorkspace(notebook.namespace)
    workspace.constants = notebook.constants
    recorder = _StepRecorder(notebook.namespace, len(request.arguments), to_the_end)
    recorder.stepped_over = notebook.given_functions - {request.name}
    workspace.recorder = recorder
    outcome = workspace.call(request)[-1]
    if outcome.problem and outcome.problem.kind is ProblemKind.TOO_LONG:
        if to_the_end:  # tracing is slow, so only a call without it tells whether the function is
            outcome = notebook.call(request)[-1]
        return Recording(recorder.steps, outcome, is_cut=True)
    return Recording(recorder.steps, outcome, recorder.is_cut)
