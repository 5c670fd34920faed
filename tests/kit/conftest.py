import linecache
import textwrap

import pytest

import pegboard
from pegboard.kit.notebook import NotebookWorkspace
from pegboard.kit.session import Session, use


class StudentNotebook:
    """A namespace with the kit set up as in a released notebook."""

    def __init__(self):
        self.names, self.cards = {"pegboard": pegboard}, []
        self.session = Session(NotebookWorkspace(self.names), self.cards.append, strict=False)
        use(self.session)

    def run(self, code):
        code, filename = textwrap.dedent(code), f"<test cell {len(linecache.cache)}>"
        linecache.cache[filename] = (len(code), None, code.splitlines(True), filename)
        exec(compile(code, filename, "exec"), self.names)

    def check(self, code, *cases, name="f"):
        self.run(code)
        pegboard.check(name, *cases)
        return self.cards[-1]


@pytest.fixture
def notebook():
    return StudentNotebook()
