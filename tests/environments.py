"""Other Python environments, built for a test: none of them has pegboard or nbgrader."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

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
    subprocess.run([python, "-m", "venv", folder], check=True)
    python = str(folder / "bin/python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
    return python
