"""A pretend screen and keyboard for the student's `print` and `input`.

Inside `with terminal.attached(namespace)`, what is printed goes into a transcript, `input` takes
the player's answers, `exit` stops only the call, and `sleep` returns at once.
"""

from __future__ import annotations

import builtins
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .guard import Guard
from .workspace import Player, ProblemKind

OUTPUT_LIMIT = 200_000  # characters in one call
_ABSENT = object()
_SCREEN_CODE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]\r?")  # sets a color, or clears the screen


@contextmanager
def swapped(*swaps: tuple[dict[str, Any], dict[str, Any]]) -> Iterator[None]:
    """In each namespace, bind its replacements for a while. Then put back what had those names."""
    earlier = []
    for names, replacements in swaps:
        for name in replacements:
            earlier.append((names, name, names.get(name, _ABSENT)))
    for names, replacements in swaps:
        names.update(replacements)
    try:
        yield
    finally:
        for names, name, value in earlier:
            if value is _ABSENT:
                names.pop(name, None)
            else:
                names[name] = value


class _Stream:
    """Stands in for `sys.stdout` or `sys.stderr`."""

    def __init__(self, real: Any, write: Callable[[str], Any]) -> None:
        self._real = real
        self.write = write

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


class Terminal:
    """Records what a call prints, and types the player's answers."""

    def __init__(self, guard: Guard, player: Player) -> None:
        self._guard = guard
        self._player = player
        self._thread: int | None = None
        self._parts: list[str] = []
        self._size = 0
        self._asked = 0  # how many answers the call has had

    def size(self) -> int:
        """Return the length of the transcript so far."""
        return self._size

    def take_transcript(self) -> str:
        """Return what the call showed, and get ready for the next."""
        if not self._parts:
            return ""
        transcript = "".join(self._parts)
        self._parts.clear()
        self._size = self._asked = 0
        return transcript

    @contextmanager
    def attached(self, *namespaces: dict[str, Any]) -> Iterator[None]:
        """Take over for this thread alone: a board's click may come while another cell runs."""
        real_sleep = time.sleep
        no_sleep = self._on_this_thread(lambda _seconds: None, real_sleep)
        self._real_write = sys.stdout.write
        streams = {
            "stdout": _Stream(sys.stdout, self._write),
            "stderr": _Stream(sys.stderr, self._on_this_thread(len, sys.stderr.write)),
        }
        leave = self._on_this_thread(self._exit, sys.exit)
        ask = self._on_this_thread(self._input, lambda *prompt: builtins.input(*prompt))
        names = {"print": builtins.print, "input": ask, "exit": leave, "quit": leave}
        swaps: list[Any] = [(vars(sys), streams), (vars(time), {"sleep": no_sleep})]
        for namespace in namespaces:
            replacements = dict(names)
            sleep = namespace.get("sleep")
            if getattr(sleep, "real", sleep) is real_sleep:  # after `from time import sleep`
                replacements["sleep"] = no_sleep
            swaps.append((namespace, replacements))
        with swapped(*swaps):
            self._thread = threading.get_ident()
            try:
                yield
            finally:
                self._thread = None

    def _on_this_thread(
        self, ours: Callable[..., Any], real: Callable[..., Any]
    ) -> Callable[..., Any]:
        """Return a function that calls `ours` on the attached thread, and else `real`."""

        def either(*arguments: Any, **options: Any) -> Any:
            chosen = ours if threading.get_ident() == self._thread else real
            return chosen(*arguments, **options)

        either.real = real  # type: ignore[attr-defined]
        return either

    def _write(self, text: str) -> int:
        """Add printed text to the transcript, where « and » are kept for what is typed."""
        if threading.get_ident() != self._thread:
            return self._real_write(text)
        seen = text
        if "\x1b" in text or not text.isascii():
            seen = _SCREEN_CODE.sub("", text).replace("«", '"').replace("»", '"')
        self._size += len(seen)
        if self._size > OUTPUT_LIMIT:
            self._guard.stop(ProblemKind.TOO_MUCH_OUTPUT)
        self._parts.append(seen)
        return len(text)

    def _input(self, prompt: object = "") -> str:
        """Show the prompt, and return the player's next answer. With none left, stop the call."""
        self._write(str(prompt))
        if callable(self._player):
            answer = self._player("".join(self._parts))
        elif self._asked < len(self._player):
            answer = self._player[self._asked]
        else:
            answer = None
        if answer is None:
            self._guard.stop(ProblemKind.WAITING)
        self._asked += 1
        self._parts.append(f"«{answer}»\n")
        self._size += len(self._parts[-1])
        return answer

    def _exit(self, *_arguments: Any, **_options: Any) -> None:
        self._guard.stop(ProblemKind.EXIT)
