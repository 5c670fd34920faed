"""A pretend screen and keyboard for the student's `print` and `input`."""

from __future__ import annotations

import builtins
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from typing import Any

from .limits import Guard
from .seam import Player

OUTPUT_LIMIT = 200_000  # characters in one call
_ABSENT = object()
_SCREEN_CODE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]\r?")  # sets a color, or clears the screen


@contextmanager
def swapped(names: MutableMapping[str, Any], replacements: dict[str, Any]) -> Iterator[None]:
    """Bind `replacements` for a while, then put back whatever had those names."""
    earlier = {name: names.get(name, _ABSENT) for name in replacements}
    names.update(replacements)
    try:
        yield
    finally:
        for name, value in earlier.items():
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
        self._size = self._asked = 0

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
        no_sleep = self._here(lambda _seconds: None, real_sleep)
        streams = {
            "stdout": _Stream(sys.stdout, self._here(self._write, sys.stdout.write)),
            "stderr": _Stream(sys.stderr, self._here(len, sys.stderr.write)),
        }
        with ExitStack() as stack:
            stack.enter_context(swapped(vars(sys), streams))
            stack.enter_context(swapped(vars(time), {"sleep": no_sleep}))
            for namespace in namespaces:
                names = {
                    "print": builtins.print,
                    "input": self._here(self._input, lambda *prompt: builtins.input(*prompt)),
                    "exit": self._here(self._exit, sys.exit),
                    "quit": self._here(self._exit, sys.exit),
                }
                sleep = namespace.get("sleep")
                if getattr(sleep, "real", sleep) is real_sleep:
                    names["sleep"] = no_sleep
                stack.enter_context(swapped(namespace, names))
            self._thread = threading.get_ident()
            stack.callback(setattr, self, "_thread", None)
            yield

    def _here(self, ours: Callable[..., Any], real: Callable[..., Any]) -> Callable[..., Any]:
        def either(*arguments: Any, **options: Any) -> Any:
            chosen = ours if threading.get_ident() == self._thread else real
            return chosen(*arguments, **options)

        either.real = real  # type: ignore[attr-defined]
        return either

    def _write(self, text: str) -> int:
        seen = _SCREEN_CODE.sub("", text) if "\x1b" in text else text
        self._record(seen if seen.isascii() else seen.replace("«", '"').replace("»", '"'))
        return len(text)

    def _record(self, text: str) -> None:
        self._size += len(text)
        if self._size > OUTPUT_LIMIT:
            self._guard.stop("too much output")
        self._parts.append(text)

    def _input(self, prompt: object = "") -> str:
        self._write(str(prompt))
        if callable(self._player):
            answer = self._player("".join(self._parts))
        else:
            answer = self._player[self._asked] if self._asked < len(self._player) else None
        if answer is None:
            self._guard.stop("waiting")
        self._asked += 1
        self._record(f"«{answer}»\n")
        return answer

    def _exit(self, *_arguments: Any, **_options: Any) -> None:
        self._guard.stop("exit")
