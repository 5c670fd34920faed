"""Splits a file name from a Canvas download: `NAME[_LATE]_USER_ATTACHMENT_ORIGINAL`.

NAME can end in a number and ORIGINAL can begin with one, so a name can have two readings.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from statistics import median

from .entries import Entry
from .file_names import TaskNames, is_nameless, is_script, may_be_work

_CANVAS = re.compile(
    r"(?:(?P<early>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<original>.+)|(?:text|link)\.html)",
    re.DOTALL,
)
_LARGEST_LABEL = 99  # people number their groups and their homework no higher


@dataclass(frozen=True)
class CanvasName:
    """One way to read a file name."""

    name: str
    user: str
    attachment: int  # 0 for a text or a link
    original: str
    late: bool
    other_user: str = ""  # whose it is under a second reading that nothing rules out


def canvas_names(entries: Sequence[Entry], task: TaskNames) -> dict[Entry, CanvasName]:
    """Parse the file names of a Canvas download. Return {} if the files are not one."""
    readings = {entry: _readings(entry.name, task) for entry in entries}
    certain_attachments = []
    for options in readings.values():
        if len(options) == 1 and options[0].attachment:
            certain_attachments.append(options[0].attachment)
    names = {}
    for entry, options in readings.items():
        if options:
            names[entry] = _likeliest(options, certain_attachments)
    work_count = sum(may_be_work(entry.name) for entry in entries)
    is_most_of_the_work = 2 * len(names) >= work_count
    if is_most_of_the_work and _are_consistent(names) and not _is_one_prefix(names, task):
        return names
    return {}


def _readings(filename: str, task: TaskNames) -> list[CanvasName]:
    """Return the ways in which Canvas could have made this name, the shorter NAME first."""
    match = _CANVAS.fullmatch(filename)
    if not match:
        return []
    first = CanvasName(
        name=match["name"] or "",
        user=match["id"] or match["anonymous"],
        attachment=int(match["attachment"] or 0),
        original=match["original"] or "",
        late=bool(match["late"] or match["early"]),
    )
    if first.name != first.name.lower():
        return []
    if match["anonymous"]:
        return [first]
    readings = [first]
    third_number = re.fullmatch(r"([1-9]\d*)_(.+)", first.original)
    # A Canvas site has more files than users, so an attachment's number is the larger.
    if third_number and not first.late and int(third_number[1]) > first.attachment:
        second = CanvasName(
            name=f"{first.name}_{first.user}",
            user=str(first.attachment),
            attachment=int(third_number[1]),
            original=third_number[2],
            late=False,
        )
        readings.append(second)
    return [reading for reading in readings if not _is_typed_by_hand(reading, task)]


def _is_typed_by_hand(reading: CanvasName, task: TaskNames) -> bool:
    """Tell whether the numbers are a date, or labels as in `lab_1_2_someone`."""
    if re.fullmatch(r"20\d\d", reading.user) and 0 < reading.attachment <= 31:
        return True
    user = int(reading.user)
    has_small_numbers = user <= _LARGEST_LABEL or 0 < reading.attachment <= user
    return bool(reading.name) and is_nameless(reading.name, task) and has_small_numbers


def _likeliest(readings: list[CanvasName], certain_attachments: Collection[int]) -> CanvasName:
    """Choose between two readings. The files of one download have numbers that are close."""
    if len(readings) == 1:
        return readings[0]
    if certain_attachments:
        typical = median(certain_attachments)
        return min(readings, key=lambda reading: abs(reading.attachment - typical))
    first, second = readings
    if int(first.user) <= _LARGEST_LABEL:  # as in `group_1`
        return replace(second, other_user=first.user)
    return replace(first, other_user=second.user)


def _are_consistent(names: dict[Entry, CanvasName]) -> bool:
    """Tell whether each user has one name, and each of their attachments is one file."""
    user_names = defaultdict(set)
    filenames = defaultdict(set)
    for entry, reading in names.items():
        user_names[reading.user].add(reading.name)
        filenames[reading.user, reading.attachment or entry.name].add(entry.name)
    return all(len(values) == 1 for values in (*user_names.values(), *filenames.values()))


def _is_one_prefix(names: dict[Entry, CanvasName], task: TaskNames) -> bool:
    """Tell whether several notebooks only share a label, as in `hw1_2026_STUDENTNUMBER_x`."""
    labels = [reading.name for entry, reading in names.items() if not is_script(entry.name)]
    if len(labels) < 2 or len(set(labels)) > 1:
        return False
    return bool(labels[0]) and is_nameless(labels[0], task)
