"""Renders the HTML pages from their templates, and highlights code in them."""

from __future__ import annotations

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..kit.display import marked
from .harmless import harmless

_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)
_LONGEST_HIGHLIGHTED = 20_000


def _code(source: str) -> Markup:
    long = len(source) > _LONGEST_HIGHLIGHTED
    body = source if long else Markup(highlight(source, _LEXER, _FORMATTER))
    return Markup('<pre class="code" tabindex="0">{}</pre>').format(body)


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
    templates.filters["marked"] = lambda text: Markup(marked(text))
    return templates


def render(template: str, **values: Any) -> bytes:
    return harmless(_templates().get_template(template).render(values)).encode()
