"""Renders the HTML pages from their templates, and highlights code in them."""

from __future__ import annotations

import keyword
import os
import re
from functools import cache
from itertools import groupby
from pathlib import Path
from textwrap import dedent
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import inherit
from pygments.lexers.python import PythonLexer
from pygments.token import Text

from ..kit.display import marked
from ..support.harmless import harmless

_LONGEST_HIGHLIGHTED = 20_000
_DRAWN = re.compile("([\u2600-\u2bff\U0001f300-\U0001faff].*){2}")  # a line with several symbols
_FENCED = re.compile(r"(?ms)\n?^ *```[^\n`]*\n(.*?)\n *``` *$\n?")
_INLINE = re.compile(r"`([^`\n]+)`|(?<![\w*])\*\*(?=\S)([^*\n]+)\*\*(?![\w*])")


class _Lexer(PythonLexer):
    """Skips the names and signs that our pages leave plain, which halves the time."""

    _NAME = rf"(?!(?:{'|'.join([*keyword.kwlist, *keyword.softkwlist])})\b)[a-z]\w*\b(?!['\"])"
    tokens = {"root": [(rf"(?<=\S)[ (),:=\[\]]*[(),:=\[\]] *|{_NAME}", Text), inherit]}  # noqa: RUF012


_LEXER, _FORMATTER = _Lexer(), HtmlFormatter(nowrap=True)


def _code(source: str) -> Markup:
    long = len(source) > _LONGEST_HIGHLIGHTED
    body = source if long else Markup(highlight(source, _LEXER, _FORMATTER))
    return Markup('<pre class="code" tabindex="0">{}</pre>').format(body)


def _reason(text: str) -> Markup:
    """Let each line wrap under its own indentation. Rows of symbols stay whole, and in line."""
    blocks = []
    for is_drawn, lines in groupby(
        marked(text, ()).split("\n"), lambda line: bool(_DRAWN.search(line))
    ):
        if is_drawn:
            blocks.append(
                '<div class="drawn" tabindex="0">{}</div>'.format(dedent("\n".join(lines)))
            )
            continue
        for line in lines:
            indent = len(line) - len(line.lstrip(" "))
            blocks.append(f'<div style="--in:{indent}">{line[indent:]}\n</div>')
    return Markup(f'<div class="reason">{"".join(blocks)}</div>')


def _comment(text: str) -> Markup:
    """Show a comment as it was typed, with its `code`, its fenced code and its **bold** set off.

    Full Markdown would swallow the indentation, the stars and the underscores of Python.
    """

    def inline(found: re.Match[str]) -> str:
        return f"<code>{found[1]}</code>" if found[1] else f"<b>{found[2]}</b>"

    parts = _FENCED.split(text)
    parts[::2] = (_INLINE.sub(inline, escape(part)) for part in parts[::2])
    parts[1::2] = map(_code, parts[1::2])
    return Markup("".join(parts))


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
    templates.filters.update(code=_code, points=lambda value: f"{round(value, 2):g}")
    templates.filters.update(reason=_reason, comment=_comment, name=_name)
    return templates


def link(path: Path, page: Path) -> str:
    """Return the address of a file from a page. It holds wherever the course is moved to."""
    try:
        return quote(Path(os.path.relpath(path, page.resolve().parent)).as_posix())
    except ValueError:  # on another drive
        return path.as_uri()


def render(template: str, **values: Any) -> bytes:
    return harmless(_templates().get_template(template).render(values)).encode()
