"""`pegboard.histograms`: a chart, such as of how many turns a strategy needs."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from .display import Card, Panel
from .failures import Status
from .session import current

Counts = Mapping[int, int]  # how often each whole number came up, from 1
_STUDENTS_COLOR = "#3b82f6"
_OTHER_COLOR = "#8a8f98"


def histograms(headline: str, series: Mapping[str, Counts], unit: str, note: str = "") -> None:
    """Show each series on the same scale. The first is the student's."""
    longest = max(max(counts) for counts in series.values())
    tallest = max(max(counts.values()) for counts in series.values())
    lines = []
    panels = ""
    for index, (label, counts) in enumerate(series.items()):
        summary = _summary(counts)
        lines.append(f"{label}: {summary}")
        color = _STUDENTS_COLOR if index == 0 else _OTHER_COLOR
        columns = ""
        for number in range(1, longest + 1):
            columns += _column(number, counts.get(number, 0), tallest, color)
        panels += (
            f'<div style="margin:10px 28px 0 0"><b>{escape(label)}</b><br>{summary}'
            '<div style="display:flex;flex-wrap:wrap;align-items:flex-end;min-height:130px">'
            f"{columns}</div><small>{unit} needed</small></div>"
        )
    picture = f'<div style="display:flex;flex-wrap:wrap">{panels}</div>'
    picture += f'<p style="margin-top:8px">{escape(note)}</p>'
    text = "\n".join([*lines, note]).strip()
    current().show(Card(Status.SUMMARY, headline, panels=[Panel(text, picture)]))


def _summary(counts: Counts) -> str:
    total = sum(number * times for number, times in counts.items())
    mean = total / sum(counts.values())
    return f"total {total:,}, mean {mean:.3f}, worst {max(counts)}"


def _column(number: int, times: int, tallest: int, color: str) -> str:
    """Draw one bar as HTML, with its count above it and its number below."""
    return (
        f'<div style="width:28px;text-align:center;font-size:11px">{times or ""}'
        f'<div style="height:{90 * times / tallest:.0f}px;margin:0 2px;background:{color}"></div>'
        f'<div style="border-top:1px solid #8a8f98;font-weight:bold">{number}</div></div>'
    )
