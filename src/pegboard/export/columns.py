"""Finds an assignment's column in a gradebook that has one for each assignment."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..support.tables import Sheet, plain


def assignment_column(
    sheet: Sheet, form: re.Pattern[str], name: str, titles: Mapping[str, str], wanted: str | None
) -> int:
    """Return the index of the column for the assignment `name`, or for the heading `wanted`.

    `form` matches the heading of any assignment's column, and its first group is the title.
    """
    columns = {}
    for index, heading in enumerate(sheet.header):
        if match := form.fullmatch(heading):
            columns[index] = plain(match[1])
    if wanted:
        fits = []
        for index, title in columns.items():
            if plain(wanted) in (title, plain(sheet.header[index])):
                fits.append(index)
    else:
        fits = _columns_for(name, columns, titles)
    if len(fits) == 1:
        return fits[0]
    choices = ", ".join(repr(sheet.header[index]) for index in fits or columns)
    if not choices:
        raise sheet.fault("has no assignment column. Publish the assignment, and export again.")
    problem = "several columns" if fits else "no column"
    raise sheet.fault(f"has {problem} for {wanted or name}. Give --column with one of: {choices}.")


def _columns_for(name: str, columns: dict[int, str], titles: Mapping[str, str]) -> list[int]:
    """Return the columns whose title is the assignment's, or else those that mention it."""
    own_titles = plain(name), plain(titles[name])
    exact = [index for index, title in columns.items() if title in own_titles]
    if exact:
        return exact
    meant = {index: _assignment_in(title, titles) for index, title in columns.items()}
    if list(meant.values()) == [None]:  # the only column, and it names no other assignment
        return list(columns)
    return [index for index in columns if meant[index] == name]


def _assignment_in(heading: str, titles: Mapping[str, str]) -> str | None:
    """Return the assignment that a heading names most fully: `Loops Advanced` may name two."""
    words = set(heading.split())
    fits = []
    for name, title in titles.items():
        for label in (name, title):
            label_words = set(plain(label).split())
            if label_words <= words:
                fits.append((len(label_words), name))
    return max(fits)[1] if fits else None
