"""Sets the text of a card as HTML: prose as prose, and code and conversations as code.

The text says all that there is to say, and its layout tells what each line is. The HTML must read
well where its styles are dropped, so nothing depends on a color alone. Its own
colors are translucent, and so suit a light theme and a dark one.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from html import escape
from itertools import takewhile
from textwrap import dedent

from .failures import Contrast, Side

SHOWN = "  | "  # begins a line that the student's code showed
MONOSPACE = "font:13px/1.5 ui-monospace,Menlo,Consolas,monospace"
MARK = "background:#fde047;color:#1c2433;border-radius:3px"
_CODE = (
    f"{MONOSPACE};margin:4px 0;padding:6px 8px;border:0;border-radius:6px;background:#8881;"
    "color:inherit;white-space:pre-wrap;word-break:normal;overflow-wrap:anywhere"
)
_GREEN, _ORANGE, _BLUE = "#2e9e5b", "#e08a00", "#3b82f6"
# Black symbols and white ones can both be seen on it, in either theme.
_TRAY = "display:inline-block;padding:2px 6px;border-radius:8px;background:#b9a27d;font-size:18px"
_CALL = re.compile(r"(it = )?[\w.]+\(.*\)", re.DOTALL)
_CARETS = re.compile(r" *\^[ ^]*")
_BEHAVIOR = ("✔ ", "✘ ")


def as_html(text: str, drawings: Mapping[str, str] = {}) -> str:
    """Set a text. `drawings` holds the HTML that stands for certain runs of its lines."""
    lines = text.split("\n")
    blocks = []
    while lines:
        html, used = _drawing_at(lines, drawings) or _block_at(lines, drawings)
        blocks.append(html)
        lines = lines[used:]
    return "".join(blocks)


def _drawing_at(lines: list[str], drawings: Mapping[str, str]) -> tuple[str, int] | None:
    """Return the drawing that stands for the first lines, and for how many, if there is one."""
    for text, html in drawings.items():
        wanted = [line.strip() for line in text.split("\n")]
        if [line.strip() for line in lines[: len(wanted)]] == wanted:
            return html, len(wanted)
    return None


def _block_at(lines: list[str], drawings: Mapping[str, str]) -> tuple[str, int]:
    """Return the HTML of the block with which the lines begin, and how many lines it takes."""
    first = lines[0]
    if not first.strip() or _CARETS.fullmatch(first):
        return "", 1
    if first.startswith(_BEHAVIOR):
        reason = _starting_with("    ", lines[1:])
        inside = as_html("\n".join(line[4:] for line in reason), drawings)
        heading = f"<b>{escape(first)}</b>" if reason else escape(first)
        html = f'{paragraph(heading)}<div style="margin-left:1.1em">{inside}</div>'
        return html, 1 + len(reason)
    if shown := _starting_with(SHOWN, lines):
        said = [_with_answers_in_bold(escape(line.removeprefix(SHOWN))) for line in shown]
        return code("\n".join(said)), len(shown)
    if indented := _starting_with("  ", lines):
        return code(escape(dedent("\n".join(indented)))), len(indented)
    # A game's own value may take several lines of a call.
    for call in ([first], [first, *_starting_with("    ", lines[1:])]):
        if _CALL.fullmatch("\n".join(call)):
            return code(escape("\n".join(call))), len(call)
    return prose(first), 1


def _starting_with(start: str, lines: list[str]) -> list[str]:
    return list(takewhile(lambda line: line.startswith(start), lines))


def _with_answers_in_bold(html: str) -> str:
    return re.sub("«[^«»<]*»", r"<b>\g<0></b>", html)


def paragraph(html: str, style: str = "") -> str:
    return f'<div style="margin:4px 0;white-space:pre-wrap;{style}">{html}</div>'


def prose(text: str, style: str = "") -> str:
    """Set a paragraph, in which `this` is code."""
    inline = f'<code style="{MONOSPACE};padding:1px 3px;background:#8882;color:inherit">'
    return paragraph(re.sub("`([^`]+)`", rf"{inline}\1</code>", escape(text)), style)


def code(html: str, style: str = "") -> str:
    return f'<pre style="{_CODE};{style}">{html}</pre>'


def caption(text: str) -> str:
    return prose(text, "margin-top:8px;font-size:.9em;opacity:.85")


def advice(sentence: str) -> str:
    """Set the one sentence that a student should act on."""
    return prose(
        f"💡 {sentence}", f"margin:8px 0;padding:6px 8px;border-radius:6px;background:{_BLUE}22"
    )


def folded(summary: str, html: str) -> str:
    """Put HTML one click away."""
    return (
        '<details style="margin:6px 0 0"><summary style="cursor:pointer;display:list-item">'
        f"<b>{escape(summary)}</b></summary>{html}</details>"
    )


def side_by_side(contrast: Contrast) -> str:
    """Draw what was expected beside what happened. In a narrow pane, one stands above the other."""
    narrowest = "260px" if contrast.is_a_conversation else "110px"
    sides = ""
    for side, color in ((contrast.expected, _GREEN), (contrast.got, _ORANGE)):
        if not (contrast.expected.spans or contrast.got.spans):  # too unlike to compare by words
            side = side._replace(spans=((0, len(side.text)),))
        picture = paragraph(f'<span style="{_TRAY}">{escape(side.picture)}</span>')
        sides += (
            f'<div style="flex:1 1 {narrowest};min-width:0;border-top:3px solid {color}">'
            f"{paragraph(f'<b>{escape(side.label)}</b>')}{_lines_of(side, contrast.before)}"
            f"{picture if side.picture else ''}</div>"
        )
    row = f'<div style="display:flex;flex-wrap:wrap;gap:6px 12px;margin:8px 0">{sides}</div>'
    return _picture(contrast.picture) + row


def _lines_of(side: Side, before: Sequence[str]) -> str:
    """Draw one side. In a conversation, an arrow points at the first line that differs."""
    last = _with_marks(side.text, side.spans) if side.text else f"<i>{escape(side.if_empty)}</i>"
    if not before:
        return code(last)
    earlier = _with_answers_in_bold(escape("\n".join(before)))
    return code(f'<span style="opacity:.75">{earlier}</span>\n▶ {last}')


def _with_marks(line: str, spans: Sequence[tuple[int, int]]) -> str:
    """Return a line as HTML, with a <mark> element around each span."""
    parts = []
    done = 0
    for start, end in spans:
        marked = f'<mark style="{MARK}">{escape(line[start:end])}</mark>'
        parts += [escape(line[done:start]), marked]
        done = end
    return "".join(parts) + escape(line[done:])


def _picture(lines: Sequence[str]) -> str:
    """Draw the lines of a game's picture. Tabs divide a line into columns, which stay in line."""
    if not any("\t" in line for line in lines):
        return code(escape(dedent("\n".join(lines)))) if lines else ""
    style = "padding:2px 4px 2px 0;border:0;text-align:center;line-height:1.2;font-size:11px"
    rows = ""
    for line in lines:
        label, *columns = [column.strip() for column in line.split("\t")]
        cells = f'<td style="{style};font-size:13px;text-align:left">{escape(label)}</td>'
        for column in columns:
            symbol, _, name = column.partition(" ")
            large = f'<span style="font-size:22px">{escape(symbol)}</span>'
            cells += f'<td style="{style}">{large}<br>{escape(name)}</td>'
        rows += f'<tr style="background:none">{cells}</tr>'
    return table(rows, "width:auto")


def table(rows: str, style: str) -> str:
    """Wrap rows in a table that scrolls if it has to, and looks alike in every notebook."""
    return (
        '<div style="overflow:auto;max-height:340px;overflow-wrap:normal" tabindex="0">'
        f'<table style="margin:4px 0;color:inherit;border-collapse:collapse;table-layout:auto;'
        f'{style}">{rows}</table></div>'
    )
