"""The lines that mark a solution or hidden tests in a source notebook.

nbgrader cuts out what stands between `### BEGIN SOLUTION` and `### END SOLUTION`, and likewise for
hidden tests. A course may choose other words in `nbgrader_config.py`, so use `assignment.markers`
rather than spelling them out. As in nbgrader, a marker line is any line that contains the words.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from traitlets.config import Config


@dataclass(frozen=True)
class Markers:
    """The four delimiters. The defaults are nbgrader's."""

    begin_solution: str = "BEGIN SOLUTION"
    end_solution: str = "END SOLUTION"
    begin_hidden_tests: str = "BEGIN HIDDEN TESTS"
    end_hidden_tests: str = "END HIDDEN TESTS"

    @classmethod
    def from_config(cls, config: Config) -> Markers:
        """Read the delimiters from nbgrader's settings, which spell the word "delimeter"."""
        solutions, tests = config.ClearSolutions, config.ClearHiddenTests
        return cls(
            begin_solution=solutions.get("begin_solution_delimeter", cls.begin_solution),
            end_solution=solutions.get("end_solution_delimeter", cls.end_solution),
            begin_hidden_tests=tests.get("begin_test_delimeter", cls.begin_hidden_tests),
            end_hidden_tests=tests.get("end_test_delimeter", cls.end_hidden_tests),
        )

    def has_hidden_tests(self, source: str) -> bool:
        """Tell whether a cell has a line that begins hidden tests."""
        return self.begin_hidden_tests in source

    def without_hidden_tests(self, source: str) -> str:
        """Return a cell as students get it: without the hidden tests and their marker lines."""
        if not self.has_hidden_tests(source):
            return source
        region = _region(self.begin_hidden_tests, self.end_hidden_tests)
        return re.sub(rf"\n?{region}", "", source, flags=re.MULTILINE)

    def has_solution_comment(self, source: str) -> bool:
        """Tell whether a cell has a solution's marker as a comment, as only the source should."""
        for marker in (self.begin_solution, self.end_solution):
            if re.search(r"#\s*" + re.escape(marker.lstrip("# ")), source):
                return True
        return False

    def without_solution_markers(self, source: str) -> str:
        """Return an answer cell with its solution, but without the marker lines around it."""
        kept = []
        for line in source.split("\n"):
            if self.begin_solution not in line and self.end_solution not in line:
                kept.append(line)
        return "\n".join(kept)

    def replace_solutions(self, source: str, stub: str) -> str:
        """Put the one line `stub` in place of each solution, indented as its first marker is."""
        region = _region(self.begin_solution, self.end_solution)
        return re.sub(region, lambda match: match["indent"] + stub, source, flags=re.MULTILINE)

    def secret_regions(self, source: str) -> list[str]:
        """Return the text of each solution in a cell, and then of each block of hidden tests."""
        solution = _region(self.begin_solution, self.end_solution)
        hidden_tests = _region(self.begin_hidden_tests, self.end_hidden_tests)
        regions = []
        for pattern in (solution, hidden_tests):
            for match in re.finditer(pattern, source, flags=re.MULTILINE):
                regions.append(match["inside"])
        return regions


def _region(begin: str, end: str) -> str:
    """Return a pattern for a `begin` line, the next `end` line, and the lines between them."""
    begin_line = rf"^(?P<indent>[ \t]*+).*{re.escape(begin)}.*\n"
    end_line = rf".*{re.escape(end)}.*"
    return rf"{begin_line}(?P<inside>(?:.*\n)*?){end_line}"
