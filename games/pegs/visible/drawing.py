"""Pegs, pins and rows as HTML. Every color is also written out, and all text is escaped."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from ..pegs import color_of
from .looks import PAINT

HOLE = "?"


def peg(value: Any) -> str:
    """Draw a color under its name, and a number in a color of its own."""
    color = color_of(value)
    if type(value) is int:
        color = list(PAINT)[value % len(PAINT)]
    if color is None:
        return f'<span class="pb-peg pb-hole pb-symbol">{escape(str(value)[:2])}</span>'
    face, ink = PAINT[color]
    kind, text = ("pb-peg pb-symbol", value) if type(value) is int else ("pb-peg", color)
    return f'<span class="{kind}" style="background:{face};color:{ink}">{text}</span>'


def pins(black: int, white: int) -> str:
    """Draw as many pins as the student's code gave, even if that is too many."""
    kinds = ["black"] * min(black, 8) + ["white"] * min(white, 8)
    kinds += ["none"] * (4 - len(kinds))
    dots = "".join(f'<span class="pb-pin pb-{kind}"></span>' for kind in kinds)
    words = f'<span class="pb-score">{black} black, {white} white</span>'
    return f'<span class="pb-pins" aria-hidden="true">{dots}</span>{words}'


def row(label: object, pegs: Iterable[Any], beside: str = "", under: Sequence[str] = ()) -> str:
    """Draw a row of pegs. `beside` is HTML, and so is what stands `under` each peg."""
    drawn = [peg(each) for each in pegs]
    if under:
        marked = zip(drawn, under, strict=True)
        drawn = [f'<span>{html}<span class="pb-sign">{sign}</span></span>' for html, sign in marked]
    return (
        f'<div class="pb-row"><span class="pb-label">{escape(str(label))}</span>'
        f'<span class="pb-pegs">{"".join(drawn)}</span>{beside}</div>'
    )


def news(text: str) -> str:
    return f'<div class="pb-news" role="status">{escape(text)}</div>'


def meter(text: str, share: float) -> str:
    width = 100 * max(0.0, min(share, 1.0))
    return f'{news(text)}<div class="pb-meter"><div style="width:{width:.1f}%"></div></div>'


def screen(transcript: str) -> str:
    """Draw what the student's code printed, scrolled to its end, with the answers in bold."""
    if not transcript.strip():
        return ""
    text = re.sub("«(.*?)»", r"<b>\1</b>", escape(transcript[-20_000:].strip("\n")))
    return (
        '<div class="pb-caption">What your code printed</div>'
        f'<div class="pb-screen" tabindex="0"><pre>{text}</pre></div>'
    )
