"""A real JupyterLab on loopback, and a notebook open in it under Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from pegboard.course.notebooks import save

expect.set_options(timeout=60_000)
_KERNEL_MILLISECONDS = 300_000  # on a busy machine, the site's kernel takes minutes to start


def find_chromium():
    names = (os.environ.get("PEGBOARD_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(240):
        try:
            return direct.open(url, timeout=5).close()
        except OSError:
            time.sleep(0.5)
    raise TimeoutError(url)


@contextmanager
def jupyter_lab(folder, python=sys.executable):
    """Serve `folder`, with settings of its own, and yield the server."""
    port, token, private = free_port(), secrets.token_hex(8), folder / ".jupyter"
    settings = private / "settings/@jupyterlab"
    for name, text in {
        "notebook-extension/tracker": '{"windowingMode": "none"}',  # so that every cell is drawn
        "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
        "apputils-extension/themes": '{"adaptive-theme": true}',
    }.items():
        path = settings / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    environment = os.environ | {
        "PATH": f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}",
        "JUPYTERLAB_SETTINGS_DIR": str(settings.parent),
        **{
            name: str(private / name)
            for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR")
        },
    }
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    options += [f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.extension_manager=readonly"]
    with (private / "log").open("w") as log:
        process = subprocess.Popen(
            [python, "-m", "jupyterlab", *options], cwd=folder, env=environment, stderr=log
        )
    try:
        wait_for(f"http://127.0.0.1:{port}/api")
        yield Server(folder, f"http://127.0.0.1:{port}", token)
    finally:
        process.terminate()
        process.wait(60)


class Server:
    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token

    def open(self, page, notebook):
        path = save(notebook, self.folder / f"{secrets.token_hex(4)}.ipynb")
        return self.reopen(page, path)

    def reopen(self, page, path):
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{path.name}?token={self.token}")
        return OpenNotebook(page, path)


class OpenNotebook:
    def __init__(self, page, path=None):
        self.page, self.path = page, path
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'",
            timeout=_KERNEL_MILLISECONDS,
        )

    def command(self, name):
        # Unlike `evaluate`, this gives up if the kernel never answers.
        self.page.wait_for_function(
            "name => window.jupyterapp.commands.execute(name).then(() => true)",
            arg=name,
            timeout=_KERNEL_MILLISECONDS,
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        expect(self.page.locator(".jp-OutputArea").get_by_text("checks pass")).to_be_visible()
        return self

    def edit_and_run(self, cell_id, source):
        self.page.evaluate(
            """([id, source]) => {
                const notebook = window.jupyterapp.shell.currentWidget.content;
                notebook.deselectAll();
                notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id === id);
                notebook.activeCell.model.sharedModel.setSource(source);
            }""",
            [cell_id, source],
        )
        self.command("notebook:run-cell")

    def board(self, title):
        heading = self.page.locator(".pb-title").get_by_text(title, exact=True)
        board = self.page.locator(".pegboard", has=heading)
        board.scroll_into_view_if_needed()
        return board
