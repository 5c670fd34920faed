"""Pegs, pins and rows as HTML. Every color is also written out, and all text is escaped."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from pegboard import Board

from .colors import color_of

HOLE = "?"
STYLE = """
.pb-row { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; margin: 5px 0;
  padding: 5px 10px; border-radius: 12px; background: #ffffff12; }
.pb-label { min-width: 44px; color: #cbd5e1; }
.pb-pegs { display: flex; flex-wrap: wrap; gap: 6px; }
.pb-peg { width: 44px; height: 44px; border-radius: 50%; display: flex; align-items: center;
  justify-content: center; font-size: 10px; font-weight: 700; text-transform: capitalize;
  box-shadow: inset 0 -4px 6px #0005, inset 0 3px 4px #fff6, 0 2px 3px #0008; }
.pb-peg.pb-symbol { font-size: 18px; }
.pb-peg.pb-hole { background: #0b1220; color: #94a3b8; box-shadow: inset 0 2px 5px #000; }
.pb-pins { display: grid; grid-template-columns: repeat(2, 14px); gap: 4px; padding: 5px;
  border-radius: 8px; background: #b9a27d; }
.pb-pin { width: 14px; height: 14px; border-radius: 50%; box-sizing: border-box; }
.pb-black { background: #000; }
.pb-white { background: #fff; border: 1px solid #444; }
.pb-none { border: 5px solid #b9a27d; background: #7a6847; }
.pb-sign { display: block; font-size: 18px; line-height: 1.3; text-align: center; }
.pb-table { display: flex; flex-direction: column; height: 400px; }
.pb-past { flex: 1; display: flex; flex-direction: column-reverse; overflow: auto; }
.pb-past .pb-row { margin: 0 0 3px; padding: 3px 10px; }
.pb-past .pb-peg { height: 28px; border-radius: 14px; }
.pb-past .pb-pins { display: flex; }
.pb-meter { height: 10px; margin: 4px 0 8px; border-radius: 5px; background: #0b1220; }
.pb-meter > div { height: 100%; min-width: 4px; border-radius: 5px; background: #fbbf24; }
"""
# Each color's face, and the ink of the name on it.
PAINT = {
    "red": ("#d92626", "#fff"),
    "orange": ("#fb923c", "#111"),
    "yellow": ("#fde047", "#111"),
    "green": ("#15803d", "#fff"),
    "blue": ("#2563eb", "#fff"),
    "purple": ("#9333ea", "#fff"),
    "brown": ("#85502a", "#fff"),
    "white": ("#f8fafc", "#111"),
}


def peg(value: Any) -> str:
    """Draw a peg with its color's name on it. A number gets a color of its own."""
    color = color_of(value)
    if type(value) is int:
        color = list(PAINT)[value % len(PAINT)]
    if color is None:
        return f'<span class="pb-peg pb-hole pb-symbol">{escape(str(value)[:2])}</span>'
    # Any other color is painted as the browser knows it, or else gray.
    other = (
        f"#64748b;background:{color.replace(' ', '')}",
        "#fff;text-shadow:0 0 3px #000,0 0 3px #000",
    )
    face, ink = PAINT.get(color, other)
    kind, text = ("pb-peg pb-symbol", value) if type(value) is int else ("pb-peg", color)
    return f'<span class="{kind}" style="background:{face};color:{ink}">{text}</span>'


def pins(black: int, white: int | None, holes: int = 4) -> str:
    """Draw as many pins as the student's code gave, even if that is too many."""
    kinds = ["black"] * min(black, 8) + ["white"] * min(white or 0, 8)
    kinds += ["none"] * (holes - len(kinds))
    dots = "".join(f'<span class="pb-pin pb-{kind}"></span>' for kind in kinds)
    whites = "" if white is None else f", {white} white"
    words = f'<span class="pb-score">{black} black{whites}</span>'
    return f'<span class="pb-pins" aria-hidden="true">{dots}</span>{words}'


def row(label: object, pegs: Iterable[Any], beside: str = "", under: Sequence[str] = ()) -> str:
    """Draw a row of pegs. `beside` is HTML, and so is what stands `under` each peg."""
    drawn = [peg(value) for value in pegs]
    if under:
        marked = zip(drawn, under, strict=True)
        drawn = [f'<span>{html}<span class="pb-sign">{sign}</span></span>' for html, sign in marked]
    return (
        f'<div class="pb-row"><span class="pb-label">{escape(str(label))}</span>'
        f'<span class="pb-pegs">{"".join(drawn)}</span>{beside}</div>'
    )


def table(top: str, rows: Iterable[str], bottom: str) -> str:
    """Draw a game at a fixed height, so that the controls stay put. Its rows scroll."""
    past = f'<div class="pb-past"><div style="margin-bottom:auto">{"".join(rows)}</div></div>'
    return f'<div class="pb-table">{top}{past}{bottom}</div>'


def meter(text: str, share: float) -> str:
    """Draw a line of text above a bar that is filled to `share`, from 0 to 1."""
    width = 100 * max(0.0, min(share, 1.0))
    return f'{Board.news(text)}<div class="pb-meter"><div style="width:{width:.1f}%"></div></div>'
