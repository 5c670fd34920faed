"""Keeps a hash of each file as `init` wrote it, so that an update can tell what was edited.

The hashes are called fingerprints, and are stored in the course, in `pegboard-originals.json`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from ..course.cells import Cell, Notebook, nbgrader_metadata
from ..support.errors import PegboardError
from ..support.files import digest, write_whole

RECORD_FILE = "pegboard-originals.json"
# Release 0.1.0 wrote no record. These are its files' fingerprints, by the digest of their path.
_FIRST_RELEASE = {
    "991342626882d6ddfd61612d": "703577f5533a490cfdcc0d6d",
    "30f41585a8059738d0ac667f": "d1892ab618dfea771c8d8cdd",
    "8ca4ba54544ae7c1f92d4ebc": "d48c8f8722e82d14a93df617",
    "9b195ac6ef8ba60fcdae52ec": "2d39872f5b35a0e87290e167",
    "c0c9a10b2a48e55b06da644c": "21e4268908002e269fcb4ab0",
    "1bd3dec8a240d41d0e940655": "b571f0d990087267a232ff2f",
    "9d4106a1615612183f35b888": "dc20a03aa6d0bf0d6aab6031",
}


def fingerprint(name: str, content: bytes) -> str:
    """Hash what an instructor can edit. Courses store it, so it must not change for our files."""
    if name.endswith(".ipynb"):
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # else: by its bytes
            notebook = json.loads(content)
            parts = [_editable(cell) for cell in notebook["cells"]]
            parts.append(_chosen_kernel(notebook))
            return digest(*[part for part in parts if part])
    return digest(content.replace(b"\r\n", b"\n"))  # git may change line ends


def _chosen_kernel(notebook: Notebook) -> str:
    """Return the kernel's name, or "" for the default one, which all our notebooks have."""
    name = notebook.get("metadata", {}).get("kernelspec", {}).get("name", "")
    return "" if name == "python3" else str(name)


def _editable(cell: Cell) -> str:
    """Return the part of a cell that counts as an edit, as text. An empty cell has none.

    Outputs and ids are left out, since running and saving a notebook changes them.
    """
    source = "".join(cell["source"])
    marks = nbgrader_metadata(cell)
    kinds = [kind for kind in ("grade", "solution", "task", "locked") if marks.get(kind)]
    if not (source or kinds):
        return ""
    graded = [kinds, marks.get("grade_id") or "", float(marks.get("points") or 0)]
    return json.dumps([cell["cell_type"], source, graded, sorted(cell["metadata"].get("tags", []))])


def read_originals(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """Return the fingerprints by path. With no record, those that `names` had in 0.1.0."""
    path = folder / RECORD_FILE
    if not path.exists():
        known = [name for name in names if digest(name) in _FIRST_RELEASE]
        return {name: _FIRST_RELEASE[digest(name)] for name in known}
    try:
        record = json.loads(path.read_bytes())
        version, originals = str(record["version"]), dict(record["files"])
    except (ValueError, KeyError, TypeError):
        raise PegboardError(
            f"{path} is damaged. Restore it, or delete it: then what differs counts as edited."
        ) from None
    if _numbers(version) > _numbers(metadata.version("pegboard")):
        raise PegboardError(f"{path} comes from the newer Pegboard {version}. Upgrade Pegboard.")
    return originals


def write_originals(folder: Path, originals: Mapping[str, str]) -> None:
    record = {
        "about": "`pegboard init --update` tells from this which files you edited. Keep it in git.",
        "version": metadata.version("pegboard"),
        "files": dict(sorted(originals.items())),
    }
    write_whole(folder / RECORD_FILE, f"{json.dumps(record, indent=1)}\n".encode())


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]
