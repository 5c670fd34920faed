"""Runs calls of a function, and records each line that runs. This file's text goes to the sandbox.

It runs there as a cell, so it imports nothing from Pegboard, and takes and returns plain data.
`trace_calls` is the entry point.
"""

import ast
import builtins
import io
import random
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import CodeType, FrameType
from typing import Any

_PAGE, _OFF_THE_PAGE = "<page>", "<off the page>"  # the file names of the code
_MOST_STEPS = 40  # as in questions.py, which this file cannot import
_MOST_OTHER_LINES = 5000  # in the helpers that are off the page
_LONGEST_TEXT = 200
_SET_ORDERS = 5
_BUILT_IN_TYPES = (type(None), bool, int, float, str, list, tuple, dict, set)
_READ_IN_ORDER = {"list", "tuple", "enumerate", "zip", "iter", "map", "filter", "min", "max"}
_READ_IN_ORDER |= {"sorted", "join", "extend", "fromkeys", "Counter", "deque"}


class _Unfit(BaseException):
    """The call cannot be asked about. A student's `except Exception` does not catch this."""


def _shown(value: Any) -> str:
    """Write a value as Python does, with a set's members in order."""
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return repr(value)[:_LONGEST_TEXT]


def _as_an_answer(value: Any) -> str:
    """Write a value as a student would on paper, where a defaultdict is only its items."""
    return _shown(dict(value) if isinstance(value, defaultdict) else value)


class _Prepared(ast.NodeTransformer):
    """Rewrites code, with every line in its place, so that a run can be stopped and repeated.

    A set's order differs from one Python to the next, so each use of it goes through the run.
    """

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        if node.type is None or ast.unparse(node.type) == "BaseException":
            node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
        return self.generic_visit(node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = self._through("_in_order", node.iter)
            case ast.Starred(ctx=ast.Load()) | ast.Assign(targets=[ast.Tuple()]):
                node.value = self._through("_in_order", node.value)
            case ast.FormattedValue() | ast.Attribute(attr="pop"):
                node.value = self._through("_not_a_set", node.value)
            case ast.Call(func=ast.Name(name) | ast.Attribute(attr=name)):
                if name in _READ_IN_ORDER:
                    node.args = [self._through("_in_order", argument) for argument in node.args]
                elif name in ("str", "repr", "print", "format"):
                    node.args = [self._through("_not_a_set", argument) for argument in node.args]
        return node

    def _through(self, function: str, value: ast.expr) -> ast.expr:
        if isinstance(value, ast.Starred):
            return value
        name = ast.copy_location(ast.Name(function, ast.Load()), value)
        return ast.copy_location(ast.Call(name, [value], []), value)


@cache
def _compiled(source: str, filename: str) -> CodeType:
    return compile(_Prepared().visit(ast.parse(source)), filename, "exec", dont_inherit=True)


@cache
def _compiled_call(text: str) -> CodeType:
    return compile(text, "<call>", "eval", dont_inherit=True)


class _Run:
    """One call, in a namespace of its own."""

    def __init__(self, program: dict[str, Any], typed: list[str], set_order: int) -> None:
        self._program, self._typed, self._set_order = program, list(typed), set_order
        self._watched = dict(program["watched"])
        self._unfinished: dict[FrameType, int] = {}  # the watched line that a frame is running
        self._helpers_running = 0
        self._other_lines = 0
        self._printed = ""
        self._namespace: dict[str, Any] = {
            "__name__": "quiz",
            "_in_order": self._in_order,
            "_not_a_set": self._not_a_set,
            "print": self._print,
            "input": self._input,
        }
        self.has_met_a_set = False
        self.lines: list[int] = []
        self.values: dict[int, list[str]] = {}  # by line
        self.raised_at: list[int] = []
        self.returned: dict[str, list[str]] = {}  # by each helper that is off the page

    def make(self, code: list[CodeType], text: str, seed: int) -> dict[str, Any]:
        """Define the program, make the call, and return what happened."""
        for statement in code:
            with suppress(Exception):  # if the call needs this statement, it fails too
                exec(statement, self._namespace)
        name = text.partition("(")[0]
        function = self._namespace[name]
        arguments, keywords = eval(_compiled_call(text), {**self._namespace, name: _as_they_came})
        objects = []
        for parameter, argument in zip(function.__code__.co_varnames, arguments, strict=False):
            if type(argument) not in _BUILT_IN_TYPES:
                objects.append([parameter, _shown(argument)])
        for helper in self._program["helpers"]:
            self._namespace[helper] = self._noting(helper, self._namespace[helper])

        self._printed = ""
        random.seed(seed)
        sys.settrace(self._on_call)
        try:
            value = function(*arguments, **keywords)
        finally:
            sys.settrace(None)
        last_line = self._printed.strip().rpartition("\n")[2].strip()[:_LONGEST_TEXT]
        is_printed = value is None and bool(last_line)
        return {
            "result": last_line if is_printed else _as_an_answer(value),
            "is_printed": is_printed,
            "lines": self.lines,
            "values": self.values,
            "raised_at": self.raised_at,
            "returned": self.returned,
            "objects": objects,
        }

    def _on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        """Python calls this as a function begins. Return what it is to call for each line there."""
        filename = frame.f_code.co_filename
        if filename == _PAGE and not self._helpers_running:
            return self._on_step
        return self._on_other_line if filename in (_PAGE, _OFF_THE_PAGE) else None

    def _on_other_line(self, _frame: FrameType, _event: str, _argument: Any) -> Any:
        """Count a line of a helper, only so that an endless one is stopped."""
        self._other_lines += 1
        if self._other_lines > _MOST_OTHER_LINES:
            raise _Unfit
        return self._on_other_line

    def _on_step(self, frame: FrameType, event: str, _argument: Any) -> Any:
        """Note that a line on the page begins, raises an exception or ends its function."""
        if len(self.lines) > _MOST_STEPS:
            raise _Unfit
        if event == "line" and self._unfinished.get(frame) == frame.f_lineno:
            self.lines.append(frame.f_lineno)  # a comprehension goes round, since Python 3.12
            return self._on_step
        finished = self._unfinished.pop(frame, None)
        if event == "exception":
            self.raised_at.append(frame.f_lineno)
        elif finished and self._watched[finished] in frame.f_locals:
            value = frame.f_locals[self._watched[finished]]
            self.values.setdefault(finished, []).append(_as_an_answer(value))
        if event == "line":
            self.lines.append(frame.f_lineno)
            if frame.f_lineno in self._watched:
                self._unfinished[frame] = frame.f_lineno
        return self._on_step

    def _noting(self, name: str, helper: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap a helper that is off the page, so that the page can say what it returned."""

        def call(*arguments: Any, **keywords: Any) -> Any:
            if self._helpers_running:
                return helper(*arguments, **keywords)
            before = self._within_reach(arguments, keywords)
            self._helpers_running += 1
            try:
                value = helper(*arguments, **keywords)
            except Exception:
                raise _Unfit from None
            finally:
                self._helpers_running -= 1
            if self._within_reach(arguments, keywords) != before:
                raise _Unfit  # it has changed something, which the student could not know
            self.returned.setdefault(name, []).append(_shown(value))
            return value

        return call

    def _within_reach(self, arguments: Any, keywords: Any) -> str:
        constants = [self._namespace.get(name) for name in self._program["constants"]]
        return repr([arguments, keywords, constants])

    def _print(self, *values: Any, **options: Any) -> None:
        text = io.StringIO()
        builtins.print(*values, **{**options, "file": text})
        if not self._helpers_running:
            self._printed += text.getvalue()
        elif text.getvalue().strip():
            self._printed = ""  # the last line is now one that the page does not show

    def _input(self, prompt: object = "") -> str:
        if not self._typed:
            raise _Unfit
        self._printed = ""  # a prompt is no line to ask about
        if not self._helpers_running:
            self.returned.setdefault("input", []).append(repr(self._typed[0]))
        return self._typed.pop(0)

    def _in_order(self, value: Any) -> Any:
        """Return a set's members in this run's order, and anything else as it is."""
        if not isinstance(value, (set, frozenset)) or len(value) < 2:
            return value
        self.has_met_a_set = True
        members = sorted(value, key=repr, reverse=self._set_order == _SET_ORDERS - 1)
        first = self._set_order % (_SET_ORDERS - 1) % len(members)
        return members[first:] + members[:first]

    def _not_a_set(self, value: Any) -> Any:
        if isinstance(value, (set, frozenset)):
            raise _Unfit
        return value


def _as_they_came(*arguments: Any, **keywords: Any) -> tuple[Any, Any]:
    return arguments, keywords


def _trace(
    program: dict[str, Any], code: list[CodeType], text: str, typed: list[str], seed: int
) -> dict[str, Any]:
    """Trace one call. Keep only what is the same in whichever order its sets are read."""
    run = _Run(program, typed, 0)
    trace = run.make(code, text, seed)
    for set_order in range(1, _SET_ORDERS if run.has_met_a_set else 1):
        other = _Run(program, typed, set_order).make(code, text, seed)
        if sorted(other["lines"]) != sorted(trace["lines"]):
            raise _Unfit
        if (other["result"], other["returned"]) != (trace["result"], trace["returned"]):
            raise _Unfit
        for line, values in other["values"].items():
            if trace["values"].get(line) != values:
                trace["values"].pop(line, None)
    return trace


def trace_calls(program: dict[str, Any], calls: list[Any]) -> list[dict[str, Any] | None]:
    """Return a trace for each call, or None where it crashes, is too long or cannot be repeated.

    `program` has the fields of a `Listing`, and each call those of a `Call`.
    """
    code = [_compiled(statement, _OFF_THE_PAGE) for statement in program["off_the_page"]]
    code.append(_compiled(program["source"], _PAGE))
    traces: list[dict[str, Any] | None] = []
    for text, typed, seed in calls:
        try:
            traces.append(_trace(program, code, text, typed, seed))
        except (Exception, SystemExit, _Unfit):
            traces.append(None)
    return traces
