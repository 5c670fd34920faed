"""Lists a course's assignments in order, as the first page of the site or of a JupyterLab."""

from __future__ import annotations

import re
from html import escape
from pathlib import Path
from urllib.parse import quote

from ..course.cells import new_notebook
from ..course.conventions import notebook_filename
from ..course.folder import Course
from ..course.notebooks import save
from ..release.build import public_names
from ..support.files import write_whole

_SITE_ADVICE = (
    "Your work is kept in this browser only. Whenever you stop, choose"
    " <b>File &gt; Save Notebook</b>, then <b>File &gt; Download</b>.",
    "Each link above opens your work as you left it. A copy that you saved under another name is in"
    " the list of files, to the left of the notebook.",
    "If a cell never ends, save, reload the page, and mend the loop before you run it again."
    " The ■ stop button cannot end a loop here.",
)
_LAB_ADVICE = (
    "Your work is kept on this computer. Choose <b>File &gt; Save Notebook</b> whenever you stop.",
    "The links above open the originals. Your own copies are in the list of files, on the left.",
    "If a cell never ends, press the ■ stop button.",
)
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>
body {{ max-width: 38em; margin: 3em auto; padding: 0 1em; font: 17px/1.5 system-ui, sans-serif; }}
li {{ margin: .5em 0; font-size: 1.2em; }}
</style>
{settings}
{body}
</html>
"""
_SETTINGS = re.compile(r'<script[^>]*id="jupyter-config-data".*?</script>', re.DOTALL)


def _body(course: Course, prefix: str, advice: tuple[str, ...]) -> str:
    """Return the page's HTML. `prefix` stands before a notebook's name in each link."""
    items = ""
    for name in public_names(course):
        link = prefix + quote(notebook_filename(name))
        items += f'<li><a href="{link}">{escape(course.assignment(name).title)}</a></li>'
    start = "Take these in order. Open one, and choose <b>Run &gt; Run All Cells</b>."
    after = "\n".join(f"<p>{line}</p>" for line in advice)
    return f"<h1>{escape(course.title)}</h1>\n<p>{start}</p>\n<ol>{items}</ol>\n{after}"


def write_site_page(course: Course, index: Path) -> None:
    """Replace JupyterLite's `index.html`, which only leads on to its launcher."""
    # JupyterLab's own page reads its settings from this element of the page above it.
    settings = "".join(_SETTINGS.findall(index.read_text(encoding="utf-8")))
    body = _body(course, "lab/index.html?path=", _SITE_ADVICE)
    page = _PAGE.format(title=escape(course.title), settings=settings, body=body)
    write_whole(index, page.encode())


def write_lab_page(course: Course, path: Path) -> None:
    """Write a notebook that links to the assignments' notebooks in the same folder."""
    text = _body(course, "", _LAB_ADVICE)
    cell = {"cell_type": "markdown", "id": "front_page", "metadata": {}, "source": text}
    save(new_notebook([cell]), path)
