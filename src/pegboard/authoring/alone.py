"""Runs a released notebook as a student would: in a real kernel, with no Pegboard installed."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import NoSuchKernel
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from ..course.cells import Cell, Notebook, Role, grade_id, new_cell, role
from ..kit.failures import Status
from ..support.errors import PegboardError
from ..support.kernels import PortlessKernelManager

_UNINSTALL = "import sys; sys.modules['pegboard'] = sys.modules['nbgrader'] = None; del sys"
_SECONDS_A_CELL = 300
_CALLS_THE_KIT = re.compile(r"\bpegboard\.[\w.]+\(")


def missing_kit(released: Notebook) -> list[str]:
    """Return a fault if the notebook calls the kit, which no set-up cell has brought along."""
    code = "\n".join(cell["source"] for cell in released["cells"] if cell["cell_type"] == "code")
    if not _CALLS_THE_KIT.search(code) or "_load_pegboard(" in code:
        return []
    return [
        "the release has no kit, so no check can run. Begin the notebook with a code cell of"
        " the two lines `import pegboard` and `pegboard.start(globals())`."
    ]


def faults_alone(solved: Notebook, folder: Path) -> list[str]:
    """Say what goes wrong in Run all. `folder` has the files that come with the notebook."""
    cells = [new_cell("code", _UNINSTALL, "uninstall"), *solved["cells"]]
    notebook = nbformat.from_dict({**solved, "cells": cells})
    client = NotebookClient(
        notebook,
        kernel_manager_class=PortlessKernelManager,
        timeout=_SECONDS_A_CELL,
        allow_errors=True,
        extra_arguments=["--HistoryManager.hist_file=:memory:"],
        resources={"metadata": {"path": str(folder)}},
    )
    try:
        client.execute(stderr=subprocess.DEVNULL)
    except CellTimeoutError:
        return [f"a cell still ran after {_SECONDS_A_CELL} seconds. Run all to see which."]
    except DeadKernelError:
        return ["a cell ended Python. Run all to see which."]
    except NoSuchKernel:
        raise PegboardError(
            "Jupyter has no python3 kernel. Add one with `python -m ipykernel install --user`."
        ) from None
    faults = []
    for number, cell in enumerate(notebook.cells):
        if fault := _fault_in(cell):
            place = grade_id(cell) or f"cell {number}"
            faults.append(f"{place} {fault}")
    return faults


def _fault_in(cell: Cell) -> str:
    """Describe the exception or the failed check in a cell's outputs, or return ''."""
    for output in cell.get("outputs", ()):
        if output["output_type"] == "error":
            # A student has a keyboard, and a worked example may be meant to fail.
            needs_keys = output["ename"] == "StdinNotImplementedError"
            if needs_keys or "raises-exception" in cell["metadata"].get("tags", ()):
                return ""
            return (
                f"stops with {output['ename']}: {output['evalue']}\n"
                "Students have only the notebook, the files beside it and a game's released files."
            )
        status = output.get("metadata", {}).get("pegboard", {}).get("status")
        if role(cell) is Role.TEST and status not in (None, Status.PASSED.value):
            return f"does not pass\n{output['data']['text/plain']}"
    return ""
