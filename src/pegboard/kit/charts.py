"""Histograms of how many guesses a strategy needs."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from .display import Card

Counts = Mapping[int, int]  # number of guesses: number of games


def total(counts: Counts) -> int:
    return sum(guesses * games for guesses, games in counts.items())


def mean(counts: Counts) -> float:
    return total(counts) / sum(counts.values())


def histograms(headline: str, series: Mapping[str, Counts], unit: str, note: str = "") -> Card:
    """Draw each series on the same scale. The first is the student's."""
    longest = max(max(counts) for counts in series.values())
    tallest = max(max(counts.values()) for counts in series.values())
    lines, panels = [], []
    for index, (label, counts) in enumerate(series.items()):
        summary = f"total {total(counts):,}, mean {mean(counts):.3f}, worst {max(counts)}"
        lines.append(f"{label}: {summary}")
        columns = "".join(
            _column(n, counts.get(n, 0), tallest, "#8a8f98" if index else "#3b82f6")
            for n in range(1, longest + 1)
        )
        panels.append(
            f'<div style="margin:10px 28px 0 0"><b>{escape(label)}</b><br>{summary}'
            '<div style="display:flex;flex-wrap:wrap;align-items:flex-end;min-height:130px">'
            f"{columns}</div><small>{unit} needed</small></div>"
        )
    picture = f'<div style="display:flex;flex-wrap:wrap">{"".join(panels)}</div>'
    picture += f'<p style="margin-top:8px">{escape(note)}</p>'
    return Card("summary", headline, "\n".join([*lines, note]).strip(), picture=picture)


def _column(guesses: int, games: int, tallest: int, color: str) -> str:
    return (
        f'<div style="width:28px;text-align:center;font-size:11px">{games or ""}'
        f'<div style="height:{90 * games / tallest:.0f}px;margin:0 2px;background:{color}"></div>'
        f'<div style="border-top:1px solid #8a8f98;font-weight:bold">{guesses}</div></div>'
    )
