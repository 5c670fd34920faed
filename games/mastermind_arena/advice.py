"""Advice for known mistakes in `mastermind_arena` that show in a single failed call.

`MISTAKES[exercise]` maps a sentence for the student to a function that recognizes the mistake from
a `Symptom`. The first that fits is shown.
"""

from __future__ import annotations

import re

from pegboard import Symptom


def _has_a_mark_in_quotes(fault: Symptom) -> bool:
    return bool(re.search("[=!]= '(Correct|Misplaced|Wrong)'", fault.source))


_IN_QUOTES = {
    "A mark is compared with a string, which it never equals. Write Correct, Misplaced and Wrong"
    " without quotation marks.": _has_a_mark_in_quotes,
}

MISTAKES = dict.fromkeys(["known_places", "is_possible", "next_movement"], _IN_QUOTES)
