"""Gathers Python for the browser, through the user's own npm and pip, so their mirrors apply."""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name, parse_wheel_filename

from ..support.errors import PegboardError

Packages = dict[str, dict[str, Any]]

_LOCK = "pyodide-lock.json"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK)
_KERNEL_NEEDS = ("micropip", "ipython", "jedi")
# Pyodide's lock file has neither. The versions are those installed, to match the widget manager.
_WIDGETS = {"comm": [], "ipywidgets": ["comm", "ipython", "traitlets"]}


def fetch_runtime(npm: str, release: str, folder: Path) -> None:
    """Download Pyodide with npm, and put the files that a browser loads into `folder`."""
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory(prefix="pegboard-") as aside:
        _download("npm", f"Pyodide {release}", [npm, "pack", f"pyodide@{release}"], Path(aside))
        try:
            with tarfile.open(Path(aside) / f"pyodide-{release}.tgz", "r:gz") as archive:
                for name in _RUNTIME:
                    member = archive.extractfile(f"package/{name}")
                    if member is None:
                        raise KeyError(f"{name} is not a file")
                    (folder / name).write_bytes(member.read())
        except (tarfile.TarError, EOFError, KeyError) as error:
            raise PegboardError(
                f"npm's copy of Pyodide {release} cannot be used ({error})."
                " Run `npm cache verify`, and try again."
            ) from None


def fetch_wheels(folder: Path) -> None:
    """Download what the kernel and the boards import, and leave only that in the lock file."""
    lock = json.loads((folder / _LOCK).read_bytes())
    known: Packages = {
        canonicalize_name(name): package for name, package in lock["packages"].items()
    }
    known |= {name: _new_package(name, needs) for name, needs in _WIDGETS.items()}
    packages = _with_dependencies([*_KERNEL_NEEDS, *_WIDGETS], known)
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += ["--platform=any", f"--python-version={lock['info']['python']}", "--no-input"]
    command += [f"{name}=={package['version']}" for name, package in packages.items()]
    _download("pip", "the browser's Python packages", command, folder)
    # Pyodide repacks its wheels, so the hashes in its lock file are not those of the originals.
    for wheel in folder.glob("*.whl"):
        packages[parse_wheel_filename(wheel.name)[0]].update(
            file_name=wheel.name,
            sha256=hashlib.sha256(wheel.read_bytes()).hexdigest(),
            unvendored_tests=False,
        )
    (folder / _LOCK).write_text(json.dumps({**lock, "packages": packages}), encoding="utf-8")


def _new_package(name: str, needs: list[str]) -> dict[str, Any]:
    """Return a lock file's entry for a package, at the version that is installed here."""
    return {
        "name": name,
        "version": version(name),
        "depends": needs,
        "imports": [name],
        "install_dir": "site",
        "package_type": "package",
    }


def _with_dependencies(names: Iterable[str], known: Packages) -> Packages:
    """Return these packages, and all that they depend on."""
    needed: Packages = {}
    waiting = list(names)
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in needed:
            needed[name] = known[name]
            waiting += known[name]["depends"]
    return dict(sorted(needed.items()))


def _download(tool: str, what: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or ["no reason given"]
        # Both tools put the cause in their first line of error, and advice after it.
        errors = [line for line in lines if re.match(r"ERROR|npm (error|ERR)", line)]
        cause = errors[0] if errors else lines[-1]
        raise PegboardError(
            f"{tool} could not download {what} ({cause.strip()})."
            f" Check your connection and {tool}'s settings, and try again."
        )
