"""Makes the many programs that the tests start quick to start."""

import os
import sys
from pathlib import Path

LEFT_OUT = str(Path(__file__).parent / "tests" / "left_out")

sys.path.insert(0, LEFT_OUT)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [LEFT_OUT, os.environ.get("PYTHONPATH")]))
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each would compile Pegboard anew
sys.dont_write_bytecode = False
