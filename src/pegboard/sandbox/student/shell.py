"""Runs the cells of an ordinary nbgrader notebook as a kernel does, in IPython's own shell.

A cell runs whole, and ends at its first exception. Magics work, and plots and tables are kept.
"""

from __future__ import annotations

import base64
import builtins
import math
import os
import random
import sys
from collections.abc import Callable, Collection
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from typing import Any, NoReturn

from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import StdinNotImplementedError
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from ...kit.clock import CALL_SECONDS
from ...kit.workspace import Problem, ProblemKind, syntax_problem
from ..limits import CELL_DISPLAYS, CELL_OUTPUT, GRADING_ALLOWANCE, PICTURE_CHARACTERS
from .clock import GradingClock
from .compiling import parsed
from .equality import CHECK_NAME, checked_operand
from .plain_tests import CappedText, Displays, TestRun, evaluate, execute, stopped_test
from .runner import CellResult, Runner

_PICTURES = ("image/png", "image/jpeg")


class _Publisher(DisplayPublisher):
    """Keeps a picture of each thing that is displayed, or else its plain text."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.displays: list[tuple[str, str]] = []

    def publish(self, data: dict[str, Any], *_arguments: Any, **_options: Any) -> None:
        if len(self.displays) >= CELL_DISPLAYS:
            return
        for media_type in _PICTURES:
            picture = data.get(media_type)
            if isinstance(picture, bytes):
                picture = base64.b64encode(picture).decode()
            if picture and len(picture) <= PICTURE_CHARACTERS:
                self.displays.append((media_type, picture))
                return
        self.displays.append(("text/plain", str(data.get("text/plain", ""))[:CELL_OUTPUT]))

    def clear_output(self, wait: bool = False) -> None:
        self.displays.clear()


class _Shell(InteractiveShell):
    """IPython, with no screen and no way to start a program."""

    refused_commands: list[str]

    def system(self, command: str) -> None:
        """Skip `!command`. The rest of the cell runs, as it does when a command fails."""
        if " install " not in command:  # a library that is really missing is noticed at its import
            self.refused_commands.append(command)

    def getoutput(self, cmd: str, *_arguments: Any, **_options: Any) -> SList:
        self.system(cmd)
        return SList()

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("inline")  # type: ignore[no-untyped-call]

    def ask_exit(self) -> NoReturn:
        raise SystemExit


def start_shell(libraries: Collection[str]) -> None:
    """Start the shell and import the libraries, before the process is forked or confined."""
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    config = Config(HistoryManager={"enabled": False})
    shell = _Shell.instance(config=config, display_pub_class=_Publisher)
    shell.refused_commands = []
    shell.builtin_trap.activate()
    for library in libraries:
        with suppress(ImportError):  # the cell that imports it will say so
            import_module(library)
    if pyplot := sys.modules.get("matplotlib.pyplot"):  # the first plot loads much more
        pyplot.plot([0, 1])
        shell.events.trigger("post_execute")


def _no_keyboard(_prompt: object = "") -> NoReturn:
    raise StdinNotImplementedError("input() was called, but nobody is at the keyboard in grading.")


class ShellRunner(Runner):
    """A student's namespace in the shell that `start_shell` has started."""

    def __init__(self, seconds: float) -> None:
        shell: Any = _Shell.instance()
        self._shell = shell
        super().__init__(self._shell.user_ns)
        self._seconds = seconds
        self._all_types = list(self._shell.display_formatter.active_types)
        builtins.input = _no_keyboard
        # So that every run gives the same marks.
        random.seed(0)
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(0)

    def run_cell(
        self,
        source: str,
        given: bool,
        skipped: Collection[int] = (),
        announce: Callable[[int], None] | None = None,
    ) -> CellResult:
        """Run a whole cell. It counts as one statement, which begins on line 1."""
        if skipped:
            return CellResult()
        if announce:
            announce(1)
        try:
            tree, filename = parsed(source)
            compile(tree, filename, "exec", dont_inherit=True)
        except SyntaxError as error:
            return CellResult(problems=(syntax_problem(source, error),))

        printed = CappedText()
        with redirect_stdout(printed), redirect_stderr(CappedText()):
            problem = self._within_the_limit(lambda: self._run(source, self.namespace))
        problems = [problem] if problem and problem.kind is not ProblemKind.UNFINISHED else []
        for command in self._shell.refused_commands:
            detail = "PermissionError: other programs cannot be started in grading"
            problems.append(Problem(ProblemKind.CRASHED, detail, line=f"!{command}"[:300]))
        return CellResult(printed.getvalue(), tuple(problems), (), self._displays())

    def run_test(self, python: str) -> TestRun:
        runs: list[TestRun] = []
        self.namespace[CHECK_NAME] = checked_operand
        problem = self._within_the_limit(
            lambda: runs.append(execute(python, self.namespace, self._run))
        )
        self.namespace.pop(CHECK_NAME, None)
        return (
            stopped_test(problem.kind) if problem else runs[0]._replace(displays=self._displays())
        )

    def _within_the_limit(self, function: Callable[[], object]) -> Problem | None:
        """Call a function that runs one cell, and return the problem that ended it, if any."""
        self._shell.display_pub.displays.clear()
        self._shell.refused_commands.clear()
        # Drawing takes most of the time, and a hidden test's process shows nothing to anybody.
        types = self._all_types if self.keeps_displays else ["text/plain"]
        self._shell.display_formatter.active_types = types

        clock = GradingClock(self.namespace)
        clock.total_left = math.inf
        with clock.watching(self._seconds / (CALL_SECONDS * GRADING_ALLOWANCE)):
            _, problem = self.guarded(function, (), clock)
        if problem and problem.kind is ProblemKind.TOO_LONG:
            return problem._replace(limit=f"{self._seconds:g} seconds")
        return problem

    def _run(self, python: str, namespace: dict[str, Any]) -> str | None:
        """Run a cell, display its value and its plots, and return the value as text."""
        self._shell.events.trigger("pre_execute")
        try:
            value = evaluate(python, namespace)
            if value is None:
                return None
            namespace["_"] = value
            data, _ = self._shell.display_formatter.format(value)
            if CHECK_NAME not in namespace:  # a test's value is its score, and is kept apart
                self._shell.display_pub.publish(data)
            return str(data.get("text/plain", ""))
        finally:
            self._shell.events.trigger("post_execute")

    def _displays(self) -> Displays:
        return tuple(self._shell.display_pub.displays) if self.keeps_displays else ()
