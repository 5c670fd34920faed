"""The nbgrader settings that a Pegboard course needs. `nbgrader_config.py` applies them."""

from __future__ import annotations

import os
import sysconfig
from contextlib import suppress
from pathlib import Path

from traitlets.config import Config

from .course.conventions import PRIVATE_FOLDER


def configure(c: Config, course_folder: Path) -> None:
    """Put Pegboard's steps among nbgrader's own. Settings made afterwards win."""
    _add_steps(c)

    # The formgrader warns of a missing exchange, which only a JupyterHub course really needs.
    exchange = course_folder.resolve() / PRIVATE_FOLDER / "exchange"
    with suppress(OSError):
        exchange.mkdir(parents=True, exist_ok=True)
    c.Exchange.root = str(exchange)

    c.CourseDirectory.ignore = [
        ".ipynb_checkpoints",
        "*.pyc",
        "__pycache__",
        "feedback",
        PRIVATE_FOLDER,
    ]
    # Without it, a committed release/ makes nbgrader skip the step that fills the gradebook.
    c.GenerateAssignment.force = True
    c.Execute.kernel_manager_class = "pegboard.support.kernels.PortlessKernelManager"
    # A visible check that carries no points must still fail `nbgrader validate`.
    c.Validator.validate_all = True


def adopt(c: Config) -> None:
    """Put Pegboard's steps into an existing course's settings, and change none that it has made."""
    steps = Config()
    _add_steps(steps)
    for section, settings in steps.items():
        for name, value in settings.items():
            if name not in c[section]:
                c[section][name] = value


def _add_steps(c: Config) -> None:
    # nbgrader starts `alembic` by name, which fails in an environment that is not activated.
    scripts = sysconfig.get_path("scripts")
    path = os.environ.get("PATH", "")
    if scripts not in path.split(os.pathsep):
        os.environ["PATH"] = os.pathsep.join([scripts, path])

    c.GenerateAssignment.exporter_class = "pegboard.release.exporter.SafeExporter"
    c.GenerateAssignment.preprocessors = [
        *_stock("IncludeHeaderFooter", "InstantiateTests", "LockCells", "ClearSolutions"),
        "pegboard.release.preprocessors.PrepareText",
        *_stock("ClearOutput", "CheckCellMetadata", "ComputeChecksums", "SaveCells"),
        *_stock("ClearHiddenTests", "ClearMarkScheme"),
        # After SaveCells: students get the kit's source, and grading gets the import back.
        "pegboard.release.preprocessors.InlineKit",
        *_stock("ComputeChecksums", "CheckCellMetadata"),
    ]
    c.Autograde.sanitize_preprocessors = [
        "pegboard.repair.preprocessors.Repair",
        *_stock("ClearOutput", "DeduplicateIds", "OverwriteKernelspec", "OverwriteCells"),
        *_stock("CheckCellMetadata"),
    ]
    c.Autograde.exporter_class = "pegboard.grading.preprocessors.SolutionFirst"
    c.Autograde.autograde_preprocessors = [
        "pegboard.grading.preprocessors.ExecuteConfined",
        *_stock("IgnorePattern"),
        "nbconvert.preprocessors.ClearMetadataPreprocessor",
        *_stock("LimitOutput", "SaveAutoGrades", "AssignLatePenalties", "CheckCellMetadata"),
    ]
    c.ClearMetadataPreprocessor.preserve_cell_metadata_mask = {"nbgrader", "pegboard", "tags"}
    c.GenerateFeedback.preprocessors = [
        *_stock("GetGrades"),
        "pegboard.reports.preprocessors.HideTests",
        "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
    ]


def _stock(*names: str) -> list[str]:
    """Return the full names of some of nbgrader's own preprocessors."""
    return [f"nbgrader.preprocessors.{name}" for name in names]
