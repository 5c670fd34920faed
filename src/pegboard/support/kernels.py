"""Starts Jupyter kernels, for nbgrader and for `pegboard check`."""

from __future__ import annotations

import sys
from typing import Any
from uuid import uuid4

from jupyter_client.manager import AsyncKernelManager


class PortlessKernelManager(AsyncKernelManager):
    """Connects to a kernel over named sockets on Linux, in place of TCP ports.

    A port that was free when it was chosen can be taken before the kernel binds it.
    """

    def __init__(self, **options: Any) -> None:
        if sys.platform == "linux":
            options |= {"transport": "ipc", "ip": f"@pegboard-{uuid4().hex}"}
        super().__init__(**options)
