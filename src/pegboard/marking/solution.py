"""The source notebook's own solution, from which expected results and transcripts come.

A hidden test gets it from `solution()`. It runs in the grader's own process, and what it gives is
cached, since that is the same for every student.
"""

from __future__ import annotations

import io
import shutil
import sys
import tempfile
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, redirect_stdout
from functools import cached_property
from itertools import chain, repeat
from pathlib import Path
from typing import Any, TypeVar

from ..kit.calls import LocalWorkspace
from ..kit.session import Session, Shared, current
from ..kit.terminal import swapped
from ..kit.values import plain
from ..kit.workspace import Files, Outcome, Request
from .reversing import twin_of
from .shared import shared
from .wording import Wording

Value = TypeVar("Value")
_MOST_CACHED = 5000
# Not the answer's seed: a test that expects one sequence of random draws must fail the solution.
_OWN_SEED = 7919


class Solution:
    """The solution's functions, ready to be called."""

    def __init__(self, namespace: dict[str, Any], code: str, folder: Path | None = None) -> None:
        self.names = namespace  # the solutions, and what the locked cells define
        self.wrong_programs: dict[str, dict[str, Any]] = {}  # of the tests that have run
        self.hidden_inputs: dict[str, list[Any]] = {}  # of those tests: lists, or their generators
        self.called: set[str] = set()  # the functions that have given an expected result
        self._code = code
        self._folder = folder
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._workspace = LocalWorkspace(namespace)
        self._cache: dict[Hashable, Any] = {}

    @cached_property
    def wording(self) -> Wording:
        return Wording(self._code)

    def calls(self, name: str, arguments: Sequence[tuple[Any, ...]]) -> list[Outcome]:
        """Call one of its functions with each tuple of arguments."""
        self.called.add(name)
        return self.run(Request(name, arguments))

    def run(self, request: Request) -> list[Outcome]:
        """Make the calls of a request, with the solution's own seed and plenty of time."""
        with self.at_home():
            return self._workspace.call(request._replace(seed=_OWN_SEED, effort=20))

    def run_backwards(self, request: Request, with_dictionaries: bool) -> list[Outcome]:
        """Make the calls with a twin that goes through sets backwards, and perhaps dictionaries."""
        with self.at_home():
            twin = LocalWorkspace(twin_of(self._code, self.names, with_dictionaries))
            return twin.call(request._replace(seed=_OWN_SEED, effort=20))

    def session(self, state: Shared) -> Session:
        """Return a silent session of the kit, in which the solution is the student's work."""
        return Session(self._workspace, lambda _card: None, shared=state)

    def call(
        self,
        name: str,
        *arguments: Any,
        player: Sequence[str] = (),
        seed: int = 0,
        returning: Mapping[str, Sequence[Any]] = {},
        files: Files = (),
    ) -> Outcome:
        """Call the solution. Each function in `returning` gives those results instead, in turn."""
        self.called.add(name)

        def call() -> Outcome:
            fixed = {other: _giving(values) for other, values in returning.items()}
            request = Request(name, [arguments], player, _OWN_SEED + seed, effort=20, files=files)
            with swapped((self.names, fixed)), self.at_home():
                return self._workspace.call(request)[0]

        return self.once(repr((name, arguments, player, seed, returning, files)), call)

    @contextmanager
    def at_home(self) -> Iterator[None]:
        """Work in a copy of the notebook's folder, and keep what is printed quiet.

        What a test wrote into the folder itself would be released with the notebook.
        """
        if self._folder and not self._scratch:
            self._scratch = tempfile.TemporaryDirectory(prefix="pegboard-")
            shutil.copytree(self._folder, self._scratch.name, dirs_exist_ok=True)
        folder = self._scratch.name if self._scratch else Path.cwd()
        with (
            chdir(folder),
            swapped((vars(sys), {"path": [*sys.path, str(folder)]})),
            redirect_stdout(io.StringIO()),
        ):
            yield

    def close(self) -> None:
        """Remove the copy of the notebook's folder."""
        if self._scratch:
            self._scratch.cleanup()
            self._scratch = None

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Cache what `compute` returns under this key. It must not depend on any student."""
        if key not in self._cache:
            if len(self._cache) > _MOST_CACHED:
                self._cache.clear()
            self._cache[key] = compute()
        return self._cache[key]  # type: ignore[no-any-return]


def _giving(values: Sequence[Any]) -> Callable[..., Any]:
    """Make a function that returns these values in turn, and then the last one for ever."""
    results = chain(values, repeat(values[-1]))
    return lambda *_arguments: plain(next(results))


def solution() -> Solution:
    """Return the solution. In the source notebook, that is the notebook's own code."""
    if stand_ins := shared().stand_ins:
        return stand_ins.solution
    session = current()
    assert isinstance(session.workspace, LocalWorkspace)
    return Solution(session.workspace.namespace, session.workspace.source())
