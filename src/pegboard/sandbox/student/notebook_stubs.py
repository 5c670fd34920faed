"""Stands in for what surrounds code in a notebook: IPython's shell, `display` and Colab."""

from __future__ import annotations

import builtins
import importlib
import shlex
import sys
from collections.abc import Iterator, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any


class _Inert:
    """An object that accepts any attribute, call, loop or `with`, and does nothing."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_arguments: Any, **_options: Any) -> Any:
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *_error: object) -> None:
        pass


class _Shell(_Inert):
    """A stand-in for IPython's shell. It runs `%%writefile` and `%run`, and ignores the rest."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.user_ns = namespace

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            *options, filename = shlex.split(line)
            with Path(filename).open("a" if options else "w", encoding="utf-8") as file:
                file.write(cell)
            importlib.invalidate_caches()

    def run_line_magic(self, name: str, line: str) -> Any:
        if name == "run":
            path = Path(shlex.split(line)[-1]).with_suffix(".py")
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), self.user_ns)
        return self


class _Colab(Loader):
    """Lets every module of `google.colab` be imported, as one that does nothing."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name in ("google", "google.colab") or name.startswith("google.colab."):
            return ModuleSpec(name, self, is_package=True)
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _Inert().__getattr__


_COLAB = _Colab()


def imitate_notebook(namespace: dict[str, Any]) -> None:
    """Give the student's code Colab's modules, and a shell unless it has a real one."""
    shell = _Shell(namespace)
    namespace.setdefault("get_ipython", lambda: shell)
    if _COLAB not in sys.meta_path:
        sys.meta_path.insert(0, _COLAB)


def _nothing(*_arguments: Any, **_options: Any) -> None:
    pass


class _SilentDisplay:
    """Outside a kernel, IPython's `display` prints. This gives its module a silent `print`."""

    def find_spec(self, name: str, path: Sequence[str] | None, *_: Any) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.endswith(".display_functions") else None
        if spec and spec.loader:
            module = ModuleType(name)
            vars(module)["print"] = _nothing
            vars(spec.loader)["create_module"] = lambda _spec: module
        return spec


def silence_display() -> None:
    """Keep what is displayed out of the transcript, as it is in a notebook."""
    vars(builtins)["display"] = _nothing
    sys.meta_path.insert(0, _SilentDisplay())
