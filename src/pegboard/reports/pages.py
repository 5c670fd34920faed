"""Renders the HTML pages from templates/, and defines the filters that those templates use."""

from __future__ import annotations

import os
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..support.harmless import harmless
from .parts import Reason

_LONGEST_HIGHLIGHTED = 20_000  # characters. Longer code is shown without colors
_FENCED_CODE = re.compile(r"(?ms)\n?^ *```[^\n`]*\n(.*?)\n *``` *$\n?")
_CODE_OR_BOLD = re.compile(
    r"`(?P<code>[^`\n]+)`|(?<![\w*])\*\*(?=\S)(?P<bold>[^*\n]+)\*\*(?![\w*])"
)
_LEXER = PythonLexer(stripnl=False)  # or the lines would lose their numbers
_FORMATTER = HtmlFormatter(nowrap=True)


@lru_cache(maxsize=1024)  # many students leave a cell as it came, or write the same
def _code(source: str, marked: tuple[int, ...] = ()) -> Markup:
    """Return Python code as a block of HTML, in colors. With `marked` lines, all are numbered."""
    is_too_long = len(source) > _LONGEST_HIGHLIGHTED
    body = escape(source) if is_too_long else Markup(highlight(source, _LEXER, _FORMATTER))
    if marked:
        lines = []
        for number, line in enumerate(body.removesuffix("\n").split("\n"), start=1):
            tag = "mark" if number in marked else "span"
            lines.append(f'<{tag} class="line" data-number="{number}">{line}\n</{tag}>')
        body = Markup("".join(lines))
    return Markup('<pre class="code" tabindex="0">{}</pre>').format(body)


def _reason(reason: Reason) -> Markup:
    """Return what a test found. Its cards look as in the notebook, and escape their text."""
    cards = [Markup(card.as_html()) for card in reason.cards]
    errors = [Markup('<pre class="reason">{}</pre>').format(error) for error in reason.errors]
    return Markup("").join([*cards, *errors])


def _comment(text: str) -> Markup:
    """Return a comment as it was typed, with its `code`, its fenced code and its **bold** set off.

    Full Markdown would swallow the indentation, the stars and the underscores of Python.
    """

    def set_off(match: re.Match[str]) -> str:
        return f"<code>{match['code']}</code>" if match["code"] else f"<b>{match['bold']}</b>"

    pieces: list[str] = []
    for index, piece in enumerate(_FENCED_CODE.split(text)):
        is_fenced = index % 2 == 1  # `split` gives prose and code in turn
        pieces.append(_code(piece) if is_fenced else _CODE_OR_BOLD.sub(set_off, escape(piece)))
    return Markup("".join(pieces))


def _points(value: float) -> str:
    return f"{round(value, 2):g}"


def _name(text: str) -> Markup:
    """Let a long name break after an underscore, and nowhere else."""
    return Markup('<span class="name">{}</span>').format(Markup("_<wbr>").join(text.split("_")))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(
        code=_code, points=_points, reason=_reason, comment=_comment, name=_name
    )
    return templates


def link(path: Path, page: Path) -> str:
    """Return a relative link from a page to a file, which still works if the course is moved."""
    try:
        return quote(Path(os.path.relpath(path, page.resolve().parent)).as_posix())
    except ValueError:  # on another drive
        return path.as_uri()


def render(template: str, **values: Any) -> bytes:
    """Fill in a template. Every value is escaped, unless it is `Markup`."""
    return harmless(_templates().get_template(template).render(values)).encode()
