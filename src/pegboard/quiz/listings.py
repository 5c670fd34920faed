"""Turns a student's function into a listing: code that a person can trace from one page alone.

A listing has the function, the constants and imports that it uses, and perhaps one helper. Other
helpers stay off the page, and each question says what they return. Nothing here runs the code.
"""

from __future__ import annotations

import ast
import builtins
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..course.assignment import Assignment
from ..course.cells import Role, evaluated, role
from ..gradebook.record import CellKind, Record
from ..support.harmless import harmless
from ..syntax.statements import Statement, as_python, parse, reached_from, statements

MOST_ROWS = 34  # of code on one page. reports/templates/quiz.css has room for these
_ROW_WIDTH = 88
# Modules whose results a student can work out, and which are the same at every run.
_PREDICTABLE = {"bisect", "collections", "copy", "functools", "itertools", "math", "numpy"}
_PREDICTABLE |= {"operator", "re", "statistics", "string", "typing"}
_UNPREDICTABLE = {"random", "id", "hash", "open", "eval", "exec", "globals", "locals", "vars"}
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Listing:
    """Code for a page, and all else that it takes to run it."""

    function: str
    source: str = ""  # with one statement on each line, and no comment
    off_the_page: tuple[str, ...] = ()  # statements to run first
    constants: tuple[str, ...] = ()
    helpers: tuple[str, ...] = ()  # the functions off the page that `source` calls
    watched: tuple[tuple[int, str], ...] = ()  # each line that sets a variable, with its name

    @property
    def rows(self) -> int:
        """How many rows it takes on paper. A character beyond ASCII may be twice as wide."""
        rows = 0
        for line in self.source.split("\n"):
            width = _ROW_WIDTH if line.isascii() else _ROW_WIDTH // 2
            rows += len(textwrap.wrap(line, width))
        return rows

    @property
    def difficulty(self) -> int:
        """A rough measure of how much there is to understand: loops count most, then branches."""
        points = 0
        for node in ast.walk(ast.parse(self.source)):
            if isinstance(node, (ast.For, ast.While)):
                points += 3
            elif isinstance(node, (ast.If, ast.IfExp, ast.comprehension)):
                points += 2
        return points

    @property
    def countable_lines(self) -> list[int]:
        """The lines of which it is clear how often they run. A loop's first line is not one."""
        return [node.lineno for node in _plain_statements(self.source)]


@dataclass(frozen=True)
class Program:
    """The top-level statements of one notebook: the instructor's, and then the student's."""

    given: Sequence[Statement]
    own: Sequence[Statement]

    def definition_of(self, name: str) -> Statement | None:
        """Return the last statement that sets a name."""
        for statement in reversed([*self.given, *self.own]):
            if name in statement.binds:
                return statement
        return None

    def needed_for(self, names: Iterable[str]) -> tuple[str, ...]:
        """Return the statements that these names depend on, as plain Python."""
        everything = [*self.given, *self.own]
        needed = reached_from([*names, "*"], everything)
        texts = ["import pegboard"] if "pegboard" in needed else []
        for statement in everything:
            if (statement.binds | statement.changes) & needed:
                texts.append(as_python(statement.text))
        return tuple(texts)


def statements_in(sources: Iterable[str]) -> list[Statement]:
    """Return the statements of these cells that Python can read, but for calls of the kit."""
    readable = []
    for source in sources:
        for statement in statements(source):
            is_broken = statement.broken or statements(statement.text)[0].broken  # by itself
            if not (is_broken or statement.calls_kit):
                readable.append(statement)
    return readable


def sources_with_role(notebook: Assignment, *roles: Role) -> list[str]:
    return [cell["source"] for cell in evaluated(notebook.cells) if role(cell) in roles]


def solution_program(notebook: Assignment) -> Program:
    given = statements_in(sources_with_role(notebook, Role.GIVEN, Role.FREE))
    return Program(given, statements_in(sources_with_role(notebook, Role.ANSWER)))


def student_program(notebook: Assignment, record: Record) -> Program:
    """Return a student's code as it was graded: down to the last test, and with no scratch work."""
    sources: list[str] = []
    count_at_last_test = None
    for cell in record.cells:
        if cell.prefix != notebook.prefix or not cell.is_code:
            continue
        source_cell = notebook.tracked_cells.get(cell.name.removeprefix(notebook.prefix))
        if cell.kind in (CellKind.ANSWER, CellKind.OWN, CellKind.COPY):
            sources.append(cell.text)
        elif source_cell and role(source_cell) is Role.TEST:
            count_at_last_test = len(sources)
    return Program(solution_program(notebook).given, statements_in(sources[:count_at_last_test]))


def listing_alone(program: Program, function: str, call_names: Iterable[str]) -> Listing | None:
    """Return a listing of one function, if it has one. Its calls use the `call_names`."""
    return _listing(program, (function,), program.needed_for([function, *call_names]))


def listings_with_a_helper(program: Program, alone: Listing) -> Iterator[Listing]:
    """Yield a function's listing together with each helper of the student's that it calls."""
    for helper in alone.helpers:
        if listing := _listing(program, (alone.function, helper), alone.off_the_page):
            yield listing


def _listing(
    program: Program, functions: tuple[str, ...], off_the_page: tuple[str, ...]
) -> Listing | None:
    """Return a listing of these functions, or None if it could not be traced from the page."""
    definitions = []
    for function in functions:
        statement = program.definition_of(function)
        if not (statement and statement in program.own and _is_a(statement, ast.FunctionDef)):
            return None
        definitions.append(statement)
    used = _what_is_used(program, definitions)
    if used is None:
        return None

    above, helpers = used
    try:
        source = "\n".join(_tidied(statement) for statement in [*above, *definitions])
        tree = ast.parse(source)
    except (SyntaxError, RecursionError, ValueError):
        return None
    if source != harmless(source) or not (_is_predictable(tree) and _only_calls(tree, helpers)):
        return None
    constants = []
    for statement in above:
        constants += [] if statement.is_import else sorted(statement.binds)
    listing = Listing(
        function=functions[0],
        source=source,
        off_the_page=off_the_page,
        constants=tuple(constants),
        helpers=tuple(helpers),
        watched=_watched_lines(source),
    )
    return listing if listing.rows <= MOST_ROWS else None


def _what_is_used(
    program: Program, definitions: list[Statement]
) -> tuple[list[Statement], list[str]] | None:
    """Return the imports and constants to show above these functions, and the helpers they call.

    Returns None if they use something that can neither be shown nor told.
    """
    shown, helpers = list(definitions), []
    for user in shown:  # which grows, since a constant may use another
        for name in sorted(user.uses):
            statement = program.definition_of(name)
            if statement is None:
                if not hasattr(builtins, name):
                    return None
            elif statement in shown or name in helpers or _is_a_given_type(program, statement):
                continue
            elif _is_a(statement, ast.FunctionDef) or _is_from_the_kit(program, statement):
                if user not in definitions:
                    return None
                helpers.append(name)
            elif statement.is_import or _is_a_constant(program, statement):
                shown.append(statement)
            else:
                return None
    in_order = dict.fromkeys([*program.given, *program.own])
    return [statement for statement in in_order if statement in shown[len(definitions) :]], helpers


def _is_a(statement: Statement, kind: type[ast.stmt]) -> bool:
    nodes = parse(statement.text)[0].body
    return len(nodes) == 1 and isinstance(nodes[0], kind)


def _is_from_the_kit(program: Program, statement: Statement) -> bool:
    """Tell whether the instructor takes a name from `pegboard`, directly or through others."""
    is_given = statement not in program.own
    return is_given and "pegboard" in reached_from(statement.uses, program.given)


def _is_a_given_type(program: Program, statement: Statement) -> bool:
    """Tell a class of the instructor's, or one of its constants, which the notebook has taught."""
    if _is_from_the_kit(program, statement) and _is_a(statement, ast.Assign):
        return all(name[0].isupper() for name in statement.binds)
    return statement not in program.own and _is_a(statement, ast.ClassDef)


def _is_a_constant(program: Program, statement: Statement) -> bool:
    """Tell whether this one statement gives its names the values that the functions see."""
    is_changed_later = any(other.changes & statement.binds for other in program.own)
    is_alone = not statement.uses & {*statement.binds, "input"}
    return _is_a(statement, ast.Assign) and is_alone and not is_changed_later


@lru_cache(maxsize=64)
def _tidied(statement: Statement) -> str:
    """Write a statement without docstrings, comments and blank lines, which may give answers."""
    tree = ast.parse(as_python(statement.text))
    for node in ast.walk(tree):
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if block and isinstance(block, list):
                kept = [line for line in block if not _is_only_text(line)]
                setattr(node, field, kept or [ast.Pass()])
    return "\n".join(line for line in ast.unparse(tree).split("\n") if line.strip())


def _is_only_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_predictable(tree: ast.Module) -> bool:
    """Tell whether code does the same at every run, and has nothing that hides its steps."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                if not {alias.name for alias in aliases} <= _PREDICTABLE:
                    return False
            case ast.ImportFrom(module) if module not in _PREDICTABLE:
                return False
            case ast.Call(ast.Name(name)) | ast.Attribute(attr=name) if name in _UNPREDICTABLE:
                return False
            case ast.Compare(_, [ast.Is() | ast.IsNot()], [right]):
                name = ast.unparse(right).rpartition(".")[2]
                if not (name.isidentifier() and name.istitle()):  # as None, or an enum's member
                    return False  # whether equal values are one object is up to Python
            case ast.FunctionDef(decorator_list=[_, *_]) | ast.ClassDef() | ast.Yield():
                return False
    return True


def _only_calls(tree: ast.Module, helpers: Sequence[str]) -> bool:
    """Tell whether code uses these helpers only by calling them. A page tells nothing else."""
    called = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in helpers and node not in called:
            return False
    return True


def _plain_statements(source: str) -> list[ast.stmt]:
    """Return the statements and conditions inside functions that have no loop on their line."""
    nodes = []
    for function in ast.parse(source).body:
        if isinstance(function, ast.FunctionDef):
            nodes += list(ast.walk(function))
    looping = {node.lineno for node in nodes if isinstance(node, (*_COMPREHENSIONS, ast.Lambda))}
    kinds = (ast.Assign, ast.AugAssign, ast.Expr, ast.If, ast.Return, ast.Continue, ast.Break)
    return [node for node in nodes if isinstance(node, kinds) and node.lineno not in looping]


def _watched_lines(source: str) -> tuple[tuple[int, str], ...]:
    """Return each line that sets or changes one variable, with that variable's name."""
    watched = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case (
                ast.Assign([ast.Name(name) | ast.Subscript(ast.Name(name))])
                | ast.AugAssign(ast.Name(name) | ast.Subscript(ast.Name(name)))
                | ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "remove" | "pop")))
            ):
                watched.append((node.lineno, name))
    return tuple(sorted(watched))
