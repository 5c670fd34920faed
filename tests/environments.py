"""Other Python environments, built for a test."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COLAB = ["ipython==7.34.0", "ipykernel==6.17.1", "ipywidgets==7.7.1", "traitlets==5.7.1"]
JUPYTERLAB_4_5 = ["jupyterlab==4.5.*", "ipykernel==7.1.*", "ipywidgets==8.1.*"]


def find_python(version):
    """Return an interpreter of this version, from the PATH or from pyenv, or None."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = [shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python")]
    for python in filter(None, found):
        if subprocess.run([python, "-c", ""], capture_output=True, check=False).returncode == 0:
            return str(python)
    return None


def environment(folder, packages, python=sys.executable):
    """Return the Python of a new environment, which has pip and these packages."""
    _run(python, "-m", "venv", "--without-pip", folder)
    python = str(folder / "bin/python")
    _install("--python", python, "pip", *packages)
    return python


def _install(*arguments):
    """Install with uv, which takes a tenth of pip's time."""
    _run(sys.executable, "-m", "uv", "pip", "install", *arguments)


class Wine:
    """Python for Windows under Wine, with this checkout installed as a user would install it."""

    # Python 3.12 calls WMI, which Debian 12's Wine lacks.
    PYTHON = "3.11"
    COMPILER = "x86_64-w64-mingw32-gcc"
    # Wheels built with Rust need this function, which that Wine lacks too.
    PROCESS_PRNG = """
        unsigned char SystemFunction036(void *, unsigned long);
        __declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) {
            return SystemFunction036(to, size);
        }
    """

    def __init__(self, folder):
        self.folder, self.home = folder, folder / "python"
        self.variables = os.environ | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "PYTHONDONTWRITEBYTECODE": "",  # uv compiles nothing, so each start would take long
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or Wine offers to download Mono and Gecko
            "WINEPATH": ";".join(map(on_windows, (self.home, self.home / "Library/bin"))),
        }

    def install(self):
        conda = ["micromamba", "create", "-qy", "--override-channels", "-c", "conda-forge"]
        _run(*conda, "--platform", "win-64", "-p", self.home, f"python={self.PYTHON}")
        # Wine stays up between commands. What it starts now must not hold a pipe of ours.
        (self.folder / "prefix").mkdir()
        silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        for command in (["wineserver", "-p600"], ["wine", "winecfg", "-v", "win10"]):
            subprocess.run(command, env=self.variables, check=True, timeout=600, **silent)
        library = self.folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            _run(self.COMPILER, "-shared", "-o", library, "-xc", "-", input=self.PROCESS_PRNG)
        # From Linux, so that Wine needs no network. pip would choose Linux's dependencies.
        pins = ["-c", ROOT / "constraints.txt"]
        target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", self.PYTHON]
        target += ["--target", self.home / "Lib/site-packages"]
        _install("--python", sys.executable, *target, *pins, ROOT)
        # Jupyter looks for nbconvert's templates beside python.exe.
        data = self.home / "Lib/site-packages/share"
        shutil.copytree(data, self.home / "share", dirs_exist_ok=True)
        # uv wrote no .exe, and nbgrader starts `alembic` by name.
        download = ["download", "--no-deps", *pins, "-d", self.folder, "alembic"]
        _run(sys.executable, "-m", "pip", *download)
        self.run("ensurepip", cwd=self.folder)
        wheel = next(self.folder.glob("alembic-*.whl")).name
        again = ["--no-index", "--no-deps", "--ignore-installed", "--isolated"]
        self.run("pip", "install", *again, wheel, cwd=self.folder)

    def run(self, module, *arguments, cwd):
        """Run `python -m module`, and return its output."""
        python = ["wine", self.home / "python.exe", "-m", module]
        return _run(*python, *arguments, cwd=cwd, env=self.variables)

    def close(self):
        """End what still runs in this prefix, and in no other."""
        subprocess.run(["wineserver", "--kill"], env=self.variables, check=False)


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def _run(*command, input="", **options):
    """Run a program with pipes for all three streams, as Wine needs."""
    done = subprocess.run(
        list(map(str, command)),
        input=input,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=1500,
        check=False,
        **options,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
