"""The frame that every board shares: a picture, controls, a message and the printed output.

A game's `board.py` subclasses `Board`. Each click runs an action through `act`, which repaints.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from html import escape
from importlib import import_module
from typing import Any

from ..display import Card
from ..failures import Failure, Status
from ..mistakes import named
from ..session import current
from .replay import Fault
from .style import SCRIPT, STYLE

_REOPENED = "If nothing is drawn below, or it does not respond, run all cells again."
# It may be read long after it was drawn, so it does not say what is missing.
_AT_FIRST = "This board runs your own code. Once that is written and run, press a button here."


class Board:
    """A subclass makes its controls in `controls`, and paints in `draw`."""

    title = ""
    style = ""  # further CSS

    def controls(self) -> Sequence[Sequence[Any]]:
        """Return the rows of widgets."""
        raise NotImplementedError

    def begin(self) -> None:
        """Set up the first position."""

    def draw(self) -> tuple[str, str]:
        """Return the picture, as HTML, and the transcript to show below the controls."""
        raise NotImplementedError

    def show(self) -> None:
        """Build the widgets, set up the first position, and display the board."""
        try:
            widgets = import_module("ipywidgets")
        except ImportError:
            text = "The checks work without it, and so does playing as text."
            current().show(Card(Status.HINT, "This board needs the ipywidgets package", text))
            return
        from IPython.display import display

        self._widgets = widgets
        self._picture = widgets.HTML()
        self._message = widgets.HTML()
        self._printed = widgets.HTML()
        title = f'<div class="pb-title">{escape(self.title)}</div>'
        heading = widgets.HTML(f"<style>{STYLE}{self.style}</style>{title}")
        wrapping = widgets.Layout(flex_flow="row wrap")
        rows = [widgets.HBox(list(row), layout=wrapping) for row in self.controls()]

        class Frame(widgets.VBox):  # type: ignore[misc, name-defined]
            def __repr__(self) -> str:  # all that a reopened, untrusted notebook shows
                return "A board was here. Run all cells again to get it back."

        frame = Frame([heading, self._picture, *rows, self._message, self._printed])
        frame.add_class("pegboard")
        self.act(self.begin, _AT_FIRST)
        note = f'<small style="opacity:.75">{_REOPENED}</small>{SCRIPT}'
        display({"text/plain": _REOPENED, "text/html": note}, raw=True)
        display(frame)

    def act(self, action: Callable[[], None], if_unwritten: str = "") -> None:
        """Make a move and repaint. A `Fault` is shown on the board, or nobody would see it."""
        message = ""
        try:
            action()
        except Fault as fault:
            message = _card_for(fault.failure, if_unwritten).as_html()
        picture, transcript = self.draw()
        self._picture.value = picture
        self._message.value = f'<div role="alert">{message}</div>'
        self._printed.value = _screen(transcript)

    def button(
        self, label: str, action: Callable[[], None], look: str = "", once: bool | None = None
    ) -> Any:
        """Make a button. `look` is "main" or "small".

        With `once`, a double click counts as one click. Unless it is given, that holds for "main".
        """
        button = self._widgets.Button(description=label)
        if look:
            button.add_class(f"pb-{look}")
        if once or (once is None and look == "main"):
            button.add_class("pb-once")
        button.on_click(lambda _button: self.act(action))
        return button

    def dropdown(
        self,
        label: str,
        options: Sequence[Any],
        on_change: Callable[[], None] = lambda: None,
        index: int = 0,
    ) -> Any:
        """Make a dropdown. Each option is a value, or a tuple of its text and its value.

        Show its value in `draw`. While the kernel has not answered one change, ipywidgets holds
        back the next but lets a click pass, so only the picture tells what a button will play.
        """
        labelled = []
        for option in options:
            labelled.append(option if type(option) is tuple else (str(option), option))
        dropdown = self._widgets.Dropdown(
            description=label, options=labelled, value=labelled[index][1]
        )
        dropdown.observe(lambda _change: self.act(on_change), "value")
        return dropdown

    def text_field(self, label: str, placeholder: str) -> Any:
        """Make a field for one line of text. Enter in it presses the main button."""
        # Sent once, on leaving the field, so that no click overtakes its last letters.
        return self._widgets.Text(
            description=label, placeholder=placeholder, continuous_update=False
        )

    @staticmethod
    def news(text: str) -> str:
        """Return a line of the picture that says how things stand."""
        return f'<div class="pb-news" role="status">{escape(text)}</div>'


def _card_for(failure: Failure, if_unwritten: str) -> Card:
    """Say why the student's code cannot play. `if_unwritten` is for code that is not there yet."""
    problem = failure.symptom.problem
    if failure.status is Status.NOT_ATTEMPTED and problem:
        failure = named(failure, problem.function)
    if failure.status is Status.NOT_ATTEMPTED:
        return Card(failure.status, if_unwritten or f"At your last try here: {failure}")
    advice = "After a change to your code, run its cell. Then try again here."
    return Card(failure.status, "Your code could not go on", f"{failure}\n{advice}", [failure])


def _screen(transcript: str) -> str:
    """Draw what the student's code printed, scrolled to its end, with the answers in bold."""
    if not transcript.strip():
        return ""
    text = re.sub("«(.*?)»", r"<b>\1</b>", escape(transcript[-20_000:].strip("\n")))
    return (
        '<div class="pb-caption">What your code printed</div>'
        f'<div class="pb-screen" tabindex="0"><pre>{text}</pre></div>'
    )
