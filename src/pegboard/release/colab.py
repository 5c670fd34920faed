"""The Open in Colab badge under a notebook's title."""

from __future__ import annotations

import re
from urllib.parse import quote

from ..errors import PegboardError

_COLAB = "https://colab.research.google.com"
_BADGE = f"![Open in Colab]({_COLAB}/assets/colab-badge.svg)"
_BADGE_LINE = re.compile(r"^\[!\[Open in Colab\].*$", re.MULTILINE | re.IGNORECASE)
_REPOSITORY = re.compile(r"(?:(?:https://|git@)?github\.com[/:])?([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def badge(assignment: str, repository: str, branch: str) -> str:
    """Link to the published notebook or, with no repository, say how to upload it."""
    if not repository:
        return (
            f"[{_BADGE}]({_COLAB}/) To work in Colab, click the badge, choose"
            " **File > Upload notebook**, and pick this file."
        )
    found = _REPOSITORY.fullmatch(repository.strip())
    if not found:
        raise PegboardError(
            f"nbgrader_config.py: the repository {repository!r} is not on GitHub, where Colab"
            ' looks. Write it as "OWNER/NAME", or leave it empty.'
        )
    path = quote(f"{branch}/release/{assignment}/{assignment}.ipynb")
    return f"[{_BADGE}]({_COLAB}/github/{found[1]}/blob/{path})"


def with_badge(source: str, new_badge: str) -> str:
    return _BADGE_LINE.sub(lambda _: new_badge, source)
