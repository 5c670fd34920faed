"""Builds a JupyterLite site of the released notebooks, which asks no other host for anything.

`build_site` is `pegboard site`. It builds in a temporary folder, and moves the result into place.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from jupyter_core.paths import jupyter_path

from ..course.assignment import Assignment
from ..course.cells import Notebook
from ..course.conventions import notebook_filename
from ..course.folder import CONFIG_FILE, Course
from ..release.build import built_for_the_public, public_names
from ..release.colab import with_site_advice
from ..support.errors import PegboardError, holds_a_course
from ..support.files import write_whole
from .front_page import write_site_page
from .pyodide import fetch_runtime, fetch_wheels

MARKER = "pegboard-site.txt"
# A browser's Python cannot be interrupted, so this advice of a notebook would be untrue there.
_PRESS_STOP = re.compile(r"([Pp])ress the (?:■ )?stop button(?: ■)?")

# Only these: others that are installed, such as nbgrader's, expect a server.
_EXTENSIONS = ("@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager")
# Under any other name, each notebook opens on a dialog that asks for a kernel.
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_KERNEL_SETTINGS = {
    "disablePyPIFallback": True,
    # The kernel loads what a cell imports, but cannot see the imports of the packed kit.
    "loadPyodideOptions": {"packages": ["ipywidgets"]},
}
_LAB_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
    # Beside that column, the names are cut off before they differ.
    "@jupyterlab/filebrowser-extension:browser": {"showLastModifiedColumn": False},
}
_INSTALL = "Run `pip install '.[site]'` in Pegboard's own folder, and try again."


def build_site(course: Course, folder: Path, say: Callable[[str], None]) -> None:
    _check_target(course, folder)
    if not public_names(course):
        raise PegboardError("There is no assignment in source/. Add source/NAME/NAME.ipynb.")
    release = _pyodide_release()
    npm = _npm()
    extensions = [_extension(name) for name in _EXTENSIONS]
    with tempfile.TemporaryDirectory(prefix="pegboard-") as aside:
        lite, site = Path(aside) / "lite", Path(aside) / "site"
        say("Releasing the notebooks.")
        _write_notebooks(course, lite / "files", say)
        say(f"Downloading Pyodide {release} with npm, and its packages with pip.")
        fetch_runtime(npm, release, lite / "static/pyodide")
        fetch_wheels(lite / "static/pyodide")
        say("Building the site.")
        _run_jupyterlite(course.title, extensions, lite, site)
        write_site_page(course, site / "index.html")
        _check_target(course, folder)  # minutes may have passed
        move_into_place(site, folder)


def _check_target(course: Course, folder: Path) -> None:
    """Refuse a folder in which the site would replace anything but an earlier site."""
    earlier = (folder / MARKER).is_file()
    if course.root.is_relative_to(folder) or (earlier and any(folder.rglob(CONFIG_FILE))):
        raise holds_a_course(folder)
    if folder.is_relative_to(course.folder("source")):
        raise PegboardError(f"{folder} is among the course's sources. Choose another folder.")
    if folder.exists() and not earlier and (not folder.is_dir() or any(folder.iterdir())):
        raise PegboardError(
            f"{folder} is neither an empty folder nor an earlier site. Choose a new folder."
        )


def _pyodide_release() -> str:
    """Return the version of Pyodide that the installed JupyterLite kernel needs."""
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise PegboardError(f"A site needs JupyterLite, which is not installed. {_INSTALL}")
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    return str(PYODIDE_VERSION)


def _npm() -> str:
    npm = shutil.which("npm")
    if not npm:
        raise PegboardError(
            "A site needs npm, to download Pyodide, and there is none on the PATH."
            " Install Node.js, which includes it, and try again."
        )
    return npm


def _extension(name: str) -> str:
    """Return the folder of an installed JupyterLab extension."""
    for path in jupyter_path("labextensions", name):
        if Path(path, "package.json").is_file():
            return path
    raise PegboardError(f"A site needs JupyterLab's extension {name}, which is missing. {_INSTALL}")


def _write_notebooks(course: Course, folder: Path, say: Callable[[str], None]) -> None:
    for name in public_names(course, say):
        with built_for_the_public(course, name, say) as released:
            notebook = Assignment.read(released / notebook_filename(name)).notebook
        _write_json(folder / notebook_filename(name), for_site(notebook))


def for_site(notebook: Notebook) -> Notebook:
    """Return a copy of a released notebook with the site's kernel, and advice that fits there."""
    cells = []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell = {**cell, "source": _site_text(cell["source"])}
        cells.append(cell)
    return {**notebook, "cells": cells, "metadata": {**notebook["metadata"], "kernelspec": _KERNEL}}


def _site_text(text: str) -> str:
    reload = {"P": "Save, and reload the page", "p": "save, and reload the page"}
    text = with_site_advice(text)
    return _PRESS_STOP.sub(lambda match: reload[match[1]], text)


def _run_jupyterlite(title: str, extensions: list[str], lite: Path, site: Path) -> None:
    page = {
        "appName": title,
        "litePluginSettings": {f"{_EXTENSIONS[0]}:kernel": _KERNEL_SETTINGS},
    }
    build = {
        "output_dir": str(site),
        "contents": ["files"],
        "apps": ["lab"],
        "federated_extensions": extensions,
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    _write_json(
        lite / "jupyter-lite.json", {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    )
    _write_json(lite / "overrides.json", _LAB_SETTINGS)
    _write_json(lite / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    done = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build"],
        cwd=lite,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    if done.returncode:
        cause = done.stdout.decode(errors="replace").strip().rpartition("\n")[2]
        raise PegboardError(f"JupyterLite could not build the site ({cause}). {_INSTALL}")


def move_into_place(site: Path, folder: Path) -> None:
    """Replace the site's own entries, and keep what the host needs there, like .git or CNAME."""
    write_whole(folder / MARKER, b"Written by `pegboard site`, which may replace this site.\n")
    # Copy first and rename after, so that a full disk leaves the earlier site whole.
    with tempfile.TemporaryDirectory(prefix=".pegboard-", dir=folder) as swap:
        new = shutil.copytree(site, Path(swap) / "new")
        for entry in list(new.iterdir()):
            target = folder / entry.name
            if target.exists():
                target.rename(Path(swap) / f"old-{entry.name}")
            entry.rename(target)


def _write_json(path: Path, content: object) -> None:
    write_whole(path, json.dumps(content, indent=1).encode())
