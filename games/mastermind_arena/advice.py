"""The known mistakes that show in one call. The first whose test fits is named."""

from __future__ import annotations

import re

_IN_QUOTES = {
    "A mark is compared with a string, which it never equals. Write Correct, Misplaced and Wrong"
    " without quotation marks.": lambda fault: bool(
        re.search("[=!]= '(Correct|Misplaced|Wrong)'", fault.source)
    ),
}

MISTAKES = dict.fromkeys(["known_places", "is_possible", "next_movement"], _IN_QUOTES)
