"""Writes the badge near a notebook's top: a link to Colab, or a notice in the site's copy."""

from __future__ import annotations

import re
from urllib.parse import quote

from ..course.conventions import notebook_filename
from ..support.errors import PegboardError

_COLAB = "https://colab.research.google.com"
# A link, since the image of Colab's badge needs a network. Source notebooks may have either.
_BADGE = "Open in Colab"
_BADGE_LINE = re.compile(r"^\[(!\[)?Open in Colab\].*$", re.MULTILINE | re.IGNORECASE)
_SITE_OPENING = "Your work is kept in this browser only"
# File > Download hands over the last saved version, not what is on the screen.
SITE_NOTICE = (
    f"{_SITE_OPENING}, so download a copy whenever you stop: choose **File > Save Notebook**,"
    " then **File > Download**. If a cell never ends, save, and reload the page."
)
# On the site, the front page's link would not lead to a copy, and the work would look lost.
_SAVE_A_COPY = re.compile(r"\*\*Save your own copy\*\*.*")
_SAVE_NO_COPY = (
    "**Work in this notebook**, under this name, so that the front page's link leads back to your"
    " work. Add your name or student id to the file's name after you have downloaded it."
)
_REPOSITORY = re.compile(r"(?:(?:https://|git@)?github\.com[/:])?([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def badge(assignment: str, repository: str, branch: str) -> str:
    """Link to the published notebook or, with no repository, say how to upload it."""
    if not repository:
        return f"[{_BADGE}]({_COLAB}/) (optional: there, choose **File > Upload notebook**)"
    match = _REPOSITORY.fullmatch(repository.strip())
    if not match:
        raise PegboardError(
            f"nbgrader_config.py: the repository {repository!r} is not on GitHub, where Colab"
            ' looks. Write it as "OWNER/NAME", or leave it empty.'
        )
    path = quote(f"{branch}/release/{assignment}/{notebook_filename(assignment)}")
    return f"[{_BADGE}]({_COLAB}/github/{match[1]}/blob/{path})"


def is_badge(line: str) -> bool:
    """Tell whether a line is the badge, of any version, or a line that the site has instead."""
    is_the_sites = line.startswith(_SITE_OPENING) or line.endswith(_SAVE_NO_COPY)
    return bool(_BADGE_LINE.match(line)) or is_the_sites


def with_badge(source: str, new_badge: str) -> str:
    """Return a cell's text with `new_badge` in place of its badge, if it has one."""
    return _BADGE_LINE.sub(lambda _: new_badge, source)


def with_site_advice(source: str) -> str:
    """Return a cell's text with the site's own advice on keeping one's work."""
    return _SAVE_A_COPY.sub(_SAVE_NO_COPY, with_badge(source, SITE_NOTICE))
