"""What `pegboard site` refuses and what it replaces. The site itself is tested in a browser."""

import json
import os
import re
import sys
from types import SimpleNamespace

import pytest

from pegboard.release.colab import SITE_NOTICE, badge, is_badge, with_badge
from pegboard.site import build as site
from pegboard.site.front_page import write_lab_page, write_site_page
from pegboard.site.pyodide import fetch_runtime, fetch_wheels
from pegboard.support.errors import PegboardError
from tests.helpers import ASSIGNMENTS, pegboard, released


def refusal(job, *arguments):
    with pytest.raises(PegboardError) as caught:
        job(*arguments)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def fake_npm(folder, script):
    npm = write(folder, {"npm": f"#!/bin/sh\n{script}\n"}) / "npm"
    npm.chmod(0o755)
    return str(npm)


@pytest.fixture
def extra(monkeypatch, tmp_path):
    """Stand in for the extra, as far as the first download."""
    constants = SimpleNamespace(PYODIDE_VERSION="1.2.3")
    monkeypatch.setattr(site, "find_spec", lambda name: True)
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel.constants", constants)
    write(tmp_path, {"data/labextensions/@jupyterlite/pyodide-kernel-extension/package.json": ""})
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "data"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folder", "words"),
    [
        (".", "holds a course"),
        ("..", "holds a course"),
        ("source/mastermind/site", "among the course's sources"),
        ("../mine", "neither an empty folder nor an earlier site"),
        ("../earlier", "holds a course"),
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(course, tmp_path, folder, words):
    write(tmp_path / "mine", {"index.html": "mine"})
    write(tmp_path / "earlier", {site.MARKER: "", "files/other/nbgrader_config.py": ""})
    before = read(tmp_path)
    assert words in pegboard(course, "site", folder, status=1).stderr
    assert read(tmp_path) == before


def test_without_the_extra(course, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert "pip install '.[site]'" in refusal(site.build_site, course, tmp_path / "site", print)
    assert not (tmp_path / "site").exists()


def test_without_npm(course, tmp_path, extra, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert "Install Node.js" in refusal(site.build_site, course, tmp_path / "site", print)


@pytest.mark.slow
def test_a_failed_download_changes_neither_the_earlier_site_nor_the_course(course, tmp_path, extra):
    fake_npm(tmp_path / "bin", "printf 'npm error code E404\\nnpm error advice\\n' >&2; exit 1")
    earlier = write(tmp_path / "site", {site.MARKER: "", "index.html": "earlier"})
    course.gradebook.unlink()
    before = read(tmp_path)
    message = refusal(site.build_site, course, earlier, print)
    assert message.startswith("npm could not download Pyodide 1.2.3 (npm error code E404).")
    assert read(tmp_path) == before


def test_a_damaged_archive(tmp_path):
    npm = fake_npm(tmp_path, "echo damaged > pyodide-1.2.3.tgz")
    assert "cannot be used" in refusal(fetch_runtime, npm, "1.2.3", tmp_path / "pyodide")


def test_a_wheel_that_pip_cannot_find(tmp_path, monkeypatch):
    names = ("micropip", "ipython", "jedi", "traitlets")
    packages = {name: {"version": "0", "depends": []} for name in names}
    lock = {"info": {"python": "3.14.2"}, "packages": packages}
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    message = refusal(fetch_wheels, write(tmp_path, {"pyodide-lock.json": json.dumps(lock)}))
    assert message.startswith("pip could not download the browser's Python packages (ERROR")


def test_a_new_site_replaces_the_earlier_one_and_keeps_the_hosts_files(tmp_path):
    folder = tmp_path / "www/site"
    site.move_into_place(write(tmp_path / "1", {"index.html": "1", "files/old.ipynb": ""}), folder)
    write(folder, {".git/HEAD": "", "CNAME": ""})
    site.move_into_place(write(tmp_path / "2", {"index.html": "2", "files/new.ipynb": ""}), folder)
    assert set(read(folder)) == {site.MARKER, ".git/HEAD", "CNAME", "index.html", "files/new.ipynb"}
    assert (folder / "index.html").read_text() == "2"


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_sites_copy_differs_in_its_advice_and_the_kernel(name):
    original = released(name)
    copy = site.for_site(original)
    assert copy["metadata"]["kernelspec"]["name"] == "python"
    assert copy["cells"][1]["source"].count(SITE_NOTICE) == 1
    assert "Open in Colab" not in json.dumps(copy)
    assert "Save Notebook As" not in copy["cells"][1]["source"]
    for ours, theirs in zip(copy["cells"][2:], original["cells"][2:], strict=True):
        is_advice = ours["cell_type"] == "markdown" and "stop button" in theirs["source"]
        assert "reload the page" in ours["source"] if is_advice else ours == theirs
        assert not (is_advice and re.search("press.{,9}stop", ours["source"], re.I))


def test_the_front_pages_list_the_assignments_in_the_courses_order(course, tmp_path):
    settings = '<script id="jupyter-config-data" type="application/json">\n{}</script>'
    index = write(tmp_path, {"index.html": f"<script>leave()</script>{settings}"}) / "index.html"
    write_site_page(course, index)
    write_lab_page(course, tmp_path / "start.ipynb")
    on_site, in_lab = (path.read_text("utf-8") for path in (index, tmp_path / "start.ipynb"))
    order = course.config.Pegboard.order
    assert order != sorted(order)
    for page in (on_site, in_lab):
        assert re.findall(r"(\w+)\.ipynb", page) == order
    assert settings in on_site
    assert "leave()" not in on_site
    assert ("reload" in on_site, "reload" in in_lab) == (True, False)

    del course.config.Pegboard["order"]
    write_site_page(course, index)
    assert re.findall(r"(\w+)\.ipynb", index.read_text("utf-8")) == sorted(order)


def test_the_colab_link_needs_no_network_and_replaces_the_image():
    image = "[![Open in Colab](https://colab.research.google.com/assets/colab-badge.svg)](x) Click."
    link = badge("sums", "", "main")
    assert "![" not in link
    for line in (image, link):
        assert with_badge(f"# Sums\n{line}\nText", "new") == "# Sums\nnew\nText"
    assert all(map(is_badge, (image, link, SITE_NOTICE)))
    assert not is_badge("I could not Open in Colab")
