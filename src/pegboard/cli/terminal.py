"""What the command prints: results to standard output, all else to standard error."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def printable(text: str) -> str:
    """Keep a student's text from being read as terminal codes."""
    return "".join(char if char.isprintable() else " " for char in text)


def say(text: str) -> None:
    out.print(printable(text), soft_wrap=True)


def warn(text: str) -> None:
    err.print(printable(text), soft_wrap=True)


def short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], None]]:
    columns = "Grading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "left"
    # Drawn by hand: a thread of rich's would be running while the workers are forked.
    with Progress(*columns, console=err, auto_refresh=False, disable=not total) as progress:
        task, drawn_at = progress.add_task("", total=total), 0.0

        def advance() -> None:
            nonlocal drawn_at
            progress.advance(task)
            if monotonic() - drawn_at > 0.1:
                progress.refresh()
                drawn_at = monotonic()

        yield advance
