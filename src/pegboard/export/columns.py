"""Finds an assignment's column in a gradebook that has one for each assignment."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..support.tables import Sheet, plain


def assignment_column(
    sheet: Sheet, form: re.Pattern[str], name: str, titles: Mapping[str, str], wanted: str | None
) -> int:
    """Return the column for `name`. Assignments' headings have the `form`, with the title first."""
    found = (form.fullmatch(heading) for heading in sheet.header)
    columns = {index: plain(match[1]) for index, match in enumerate(found) if match}
    if wanted:
        fits = [i for i in columns if plain(wanted) in (columns[i], plain(sheet.header[i]))]
    else:
        meant = {index: _assignment_in(heading, titles) for index, heading in columns.items()}
        fits = [index for index in columns if columns[index] in (plain(name), plain(titles[name]))]
        fits = fits or [index for index in columns if meant[index] == name]
        fits = fits or [index for index in columns if len(columns) == 1 and not meant[index]]
    if len(fits) == 1:
        return fits[0]
    choices = ", ".join(repr(sheet.header[index]) for index in fits or columns)
    if not choices:
        raise sheet.fault("has no assignment column. Publish the assignment, and export again.")
    problem = "several columns" if fits else "no column"
    raise sheet.fault(f"has {problem} for {wanted or name}. Give --column with one of: {choices}.")


def _assignment_in(heading: str, titles: Mapping[str, str]) -> str | None:
    """Return the assignment that a heading names most fully: `Loops Advanced` may name two."""
    words = set(heading.split())
    fits = [
        (len(label), name)
        for name, title in titles.items()
        for label in (set(plain(name).split()), set(plain(title).split()))
        if label <= words
    ]
    return max(fits)[1] if fits else None
