"""Runs cells and calls functions on request, in the student's process. It knows no test."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ...course.games import games
from ...kit.search.patching import Patcher
from ...kit.workspace import Request
from ..limits import Settings
from .clock import GradingClock
from .notebook_stubs import imitate_notebook, silence_display
from .plain_tests import run_test
from .runner import Runner
from .wire import Broken, Channel, pack_outcomes


def preload(course_root: str, modules: list[str], settings: Settings) -> None:
    """Import what a notebook's cells may use: once confined, the process can read none of it."""
    games(Path(course_root), released_only=True)
    for module in modules:
        import_module(f"pegboard.{module}")
    if settings.cell_seconds:
        from .shell import start_shell  # IPython is slow to import

        start_shell(settings.libraries)
    else:
        silence_display()


def serve(reading: int, writing: int, settings: Settings) -> NoReturn:
    """Answer the grader's requests on two pipes until it hangs up, and then exit."""
    leave = os._exit  # taken now, since student code could replace it
    try:
        _Server(Channel(os.fdopen(reading, "rb"), os.fdopen(writing, "wb")), settings).run()
    finally:
        leave(0)  # with no clean-up, in which student code could run again


class _Server:
    """Runs cells, calls a function or runs a plain test, perhaps with an edited cell in place."""

    def __init__(self, channel: Channel, settings: Settings) -> None:
        self._channel = channel
        self._told = ""  # the part of the transcript that the grader has been sent
        sys.path.append(os.getcwd())  # noqa: PTH109
        GradingClock.fused = True
        self._runner: Runner
        if settings.cell_seconds:
            from .shell import ShellRunner

            self._runner = ShellRunner(settings.cell_seconds)
            self._run_test = self._runner.run_test
        else:
            notebook = sys.modules["__main__"] = ModuleType("__main__")
            self._runner = Runner(vars(notebook))
            self._run_test = partial(run_test, self._runner)
        imitate_notebook(self._runner.namespace)
        self._runner.begin()
        self._patcher = Patcher(self._runner)

    def run(self) -> None:
        try:
            while True:
                self._channel.send("done", *self._answer(*self._channel.receive()))
        except Broken:
            return

    def _answer(self, kind: str, *arguments: Any) -> list[Any]:
        handlers: dict[str, Callable[..., list[Any]]] = {
            "cells": self._cells,
            "call": self._call,
            "test": self._test,
            "patched": self._patched,
        }
        return handlers[kind](*arguments)

    def _patched(self, source: str, steps: int, *request: Any) -> list[Any]:
        """Answer a request with an edited cell in place, and add the steps that it has left."""
        self._patcher.apply(source, steps)
        return [*self._answer(*request), self._patcher.steps_left]

    def _cells(self, cells: list[Any], announcing: bool, is_public: bool) -> list[Any]:
        """Run cells. If `announcing`, tell the grader of each statement before it runs."""
        self._patcher.remove()
        self._runner.keeps_displays = is_public
        results = []
        for index, (source, given, skipped) in enumerate(cells):
            announce = partial(self._channel.send, "at", index) if announcing else None
            results.append(self._runner.run_cell(source, given, skipped, announce))
        return results

    def _call(self, fields: list[Any], stand_in_source: str, arguments: list[Any]) -> list[Any]:
        """Rebuild a `Request` from its fields, make its calls, and return their outcomes."""
        name, answers, seed, stand_ins, *limits = fields
        player = self._ask if answers is None else answers
        calls = [tuple(one_call) for one_call in arguments]
        request = Request(name, calls, player, seed, tuple(stand_ins), *limits)
        self._told = ""
        return pack_outcomes(self._runner.call_with(request, stand_in_source))

    def _ask(self, transcript: str) -> Any:
        """Get the answer to an `input()` from the grader, sending only what is newly shown."""
        known = len(self._told) if transcript.startswith(self._told) else 0
        self._channel.send("ask", known, transcript[known:])
        self._told = transcript
        return self._channel.receive()[0]

    def _test(self, source: str, is_public: bool) -> list[Any]:
        self._runner.keeps_displays = is_public
        return list(self._run_test(source))
