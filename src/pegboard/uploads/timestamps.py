"""Reads when a submission was handed in, with the same result on a machine in any time zone."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

_NAMED_ZONE = re.compile(r"(?P<time>.*\d(?: ?[AP]M)?) +(?![AP]M$)(?P<zone>[A-Z][\w/+-]*)", re.I)
_FROM_UTC = re.compile(r"(?:UTC|GMT)(?=[+-]\d)")  # dateutil would reverse the sign


class UnclearTime(Exception):
    """Says why a time cannot be used. The message completes "timestamp.txt ..."."""


def utc_time(text: str, course_zone: str) -> datetime:
    """Parse a timestamp, and return it in UTC. One that names no zone is in `course_zone`."""
    text = _FROM_UTC.sub("", " ".join(text.split()))
    named = _NAMED_ZONE.fullmatch(text)
    try:
        moment = parser.parse(named["time"] if named else text, tzinfos=_offset_only)
    except (ValueError, OverflowError):
        raise UnclearTime("holds no date") from None
    if not moment.tzinfo:
        zone = named["zone"] if named else course_zone
        return moment - _offset(zone, moment, course_zone)
    return moment.astimezone(UTC).replace(tzinfo=None)


def _offset_only(name: str | None, offset: int | None) -> int | None:
    """Keep dateutil from taking a name for this machine's own zone."""
    if name and offset is None:
        raise ValueError(name)
    return offset


def _offset(zone: str, moment: datetime, course_zone: str) -> timedelta:
    """Return a zone's offset from UTC at a given moment.

    An abbreviation such as CST is looked up in the course's own zone first. Otherwise all the zones
    that use it must agree on its offset.
    """
    if zone.upper() in ("UTC", "GMT", "Z"):
        return timedelta()
    zones = _zones()
    own = [zones[course_zone]] if course_zone in zones else []
    offsets = _offsets_named(zone, moment, own) or _offsets_named(zone, moment, [*zones.values()])
    if not offsets and zone in zones:
        offsets = {zones[zone].utcoffset(moment) or timedelta()}
    if len(offsets) != 1:
        fault = "is used in several time zones" if offsets else "is no known time zone"
        raise UnclearTime(f"gives its time in {zone}, which {fault}")
    return offsets.pop()


def _offsets_named(abbreviation: str, moment: datetime, zones: list[tzinfo]) -> set[timedelta]:
    """Return the offsets from UTC that an abbreviation stands for in any of the zones."""
    # Both halves of the year, since a clock may be left on winter time.
    times = (moment, moment.replace(month=1, day=15), moment.replace(month=7, day=15))
    offsets = set()
    for zone in zones:
        for time in times:
            if zone.tzname(time) == abbreviation.upper():
                offsets.add(zone.utcoffset(time) or timedelta())
    return offsets


@cache
def _zones() -> dict[str, tzinfo]:
    return {name: ZoneInfo(name) for name in available_timezones() - {"localtime"}}
