"""Edits that take something from the solution, for the grader's search for a faulty line.

They mend what no general edit can guess, such as a missing argument, a mistyped word or a missing
step. A line is edited only if it is already much like one of the solution's, and only in one place.
"""

from __future__ import annotations

import ast
import difflib
import keyword
import re
from collections.abc import Iterator

from ..kit.search.code import Code, Edit, parsed, variables_in
from ..kit.search.kinds import Kind

_TOKEN = re.compile(r"""#.*|\w?"[^"]*"|\w?'[^']*'|\w+|[-+*/<>=!%]+|\S""")
_DOCSTRING = re.compile(r'""".*?"""', re.DOTALL)
_LEAST_IN_COMMON = 2  # tokens at the ends of two lines, for one to mend the other
_VARIABLE = "<variable>"
_MOST_TAKEN_OUT = 3  # tokens of the student's line
_IS_PRESENT = 0.9  # how like a step of the solution a line must be, to count as that step


def tokens_of(text: str) -> list[str]:
    """Split code into words, texts and signs. Comments and docstrings are left out."""
    text = _DOCSTRING.sub("", text)
    return [token for token in _TOKEN.findall(text) if not token.startswith("#")]


def borrowed_edits(solution: str, code: Code) -> Iterator[Edit]:
    tree = parsed(solution)
    if isinstance(tree, SyntaxError):
        return
    their_variables, our_variables = set(variables_in(code.tree)), set(variables_in(tree))
    by_position = dict(zip(_parameters(tree), _parameters(code.tree), strict=False))
    our_lines = [tokens_of(line) for line in _without_docstrings(solution)]
    for number, line in enumerate(code.lines, start=1):
        theirs = tokens_of(line)
        for ours in our_lines:
            if not (theirs and ours) or ours[0] == "def":
                continue
            start, end = _common_ends(_shape(theirs, their_variables), _shape(ours, our_variables))
            taken_out, put_in = theirs[start : len(theirs) - end], ours[start : len(ours) - end]
            if start + end < _LEAST_IN_COMMON or len(taken_out) > _MOST_TAKEN_OUT:
                continue
            # The solution's variables get the names that the student has given them.
            names = dict(by_position)
            names.update(zip(ours[:start], theirs[:start], strict=True))
            names.update(zip(ours[len(ours) - end :], theirs[len(theirs) - end :], strict=True))
            put_in = [_renamed(token, names, our_variables) for token in put_in]
            kind = Kind.TEXT if _are_texts(taken_out + put_in) else Kind.PART
            new = " ".join([*theirs[:start], *put_in, *theirs[len(theirs) - end :]])
            if put_in != taken_out:
                edit = code.replace_line(kind, number, new)
                yield edit.as_habit(f"{taken_out} for {put_in}")
    yield from _only_different_line(solution, code)
    yield from _similar_texts(tree, code)
    yield from _def_lines(tree, code)
    yield from _missing_steps(tree, code)
    yield from _wrapped_results(tree, code)


def _only_different_line(solution: str, code: Code) -> Iterator[Edit]:
    """If the answer is the solution but for one line, take the solution's line."""
    ours = [line.strip() for line in _without_docstrings(solution) if tokens_of(line)]
    lines = enumerate(_without_docstrings(code.source), start=1)
    theirs = [(number, line) for number, line in lines if tokens_of(line)]
    differing = []
    for our_line, (number, line) in zip(ours, theirs, strict=False):
        if tokens_of(our_line) != tokens_of(line):
            differing.append((number, our_line, line))
    if len(ours) == len(theirs) and len(differing) == 1:
        number, our_line, line = differing[0]
        if sum(_common_ends(tokens_of(line), tokens_of(our_line))) >= _LEAST_IN_COMMON:
            yield code.replace_line(Kind.PART, number, our_line)._replace(is_likely=True)


def _without_docstrings(source: str) -> list[str]:
    """Return the lines of a cell, with those of a docstring left empty."""
    return _DOCSTRING.sub(lambda text: "\n" * text[0].count("\n"), source).split("\n")


def _wrapped_results(solution: ast.Module, code: Code) -> Iterator[Edit]:
    """Hand each result to a function or a class that the solution hands its own to."""
    wrappers = []
    for node in ast.walk(solution):
        match node:
            case ast.Return(ast.Call(ast.Name(name), [_], []) | ast.Call(ast.Name(name), [], [_])):
                wrappers.append(name)
    for node in code.nodes:
        for name in wrappers if isinstance(node, ast.Return) and node.value else ():
            wrapped = f"{name}({code.text(node.value)})"
            yield code.replace(Kind.RESULT, node.value, wrapped).as_habit(f"returned {name}")


def _missing_steps(solution: ast.Module, code: Code) -> Iterator[Edit]:
    """Add, at each place, a small step of the solution that the answer has nothing like."""
    our_variables, their_variables = set(variables_in(solution)), set(variables_in(code.tree))
    by_position = dict(zip(_parameters(solution), _parameters(code.tree), strict=False))
    functions = {node.name for node in solution.body if isinstance(node, ast.FunctionDef)}
    present = [_shape(tokens_of(line), their_variables) for line in code.lines]
    for step in _small_steps(solution):
        shape = _shape(tokens_of(step.split("\n")[0]), our_variables)
        likeness = [difflib.SequenceMatcher(None, shape, line).ratio() for line in present]
        if max(likeness) >= _IS_PRESENT:
            continue
        tokens = tokens_of(step)
        if functions.intersection(tokens):  # recursion is a way of solving, and no small step
            continue
        unknown = our_variables.intersection(tokens) - their_variables - by_position.keys()
        namings = [by_position]
        if len(unknown) == 1:
            namings = []
            for name in sorted(their_variables):
                namings.append(by_position | dict.fromkeys(unknown, name))
        for names in namings if len(unknown) <= 1 else ():
            renamed = " ".join(_renamed(token, names, our_variables) for token in tokens)
            yield from _at_each_place(code, renamed)


def _small_steps(solution: ast.Module) -> Iterator[str]:
    """Yield the calls, the counting and the simple branches. None of them works a result out."""
    for node in ast.walk(solution):
        match node:
            case ast.Expr(ast.Call()) | ast.AugAssign():
                yield ast.unparse(node)
            case ast.If(test, [ast.Return() | ast.Expr() | ast.Break() | ast.Continue() as first]):
                yield f"if {ast.unparse(test)}:\n{ast.unparse(first)}"


def _at_each_place(code: Code, step: str) -> Iterator[Edit]:
    for node in code.nodes:
        if not isinstance(node, ast.stmt) or code.scope_of(node) in (node, code.tree):
            continue
        if code.has_its_own_line(node):
            yield code.before(Kind.MISSING_BEFORE, node, node.lineno, step)
            if code.block_of(node)[-1] is node and not isinstance(node, ast.Return):
                yield code.after(Kind.MISSING_AFTER, node, node.end_lineno or node.lineno, step)


def _def_lines(solution: ast.Module, code: Code) -> Iterator[Edit]:
    """Give a function the name and the parameters that the exercise came with."""
    for ours in solution.body:
        for theirs in code.tree.body:
            if not (isinstance(ours, ast.FunctionDef) and isinstance(theirs, ast.FunctionDef)):
                continue
            given = f"def {ours.name}({ast.unparse(ours.args)}):"
            is_meant = difflib.get_close_matches(theirs.name.lower(), [ours.name.lower()])
            if is_meant and given != f"def {theirs.name}({ast.unparse(theirs.args)}):":
                yield code.replace_line(Kind.DEF_LINE, theirs.lineno, given)


def _similar_texts(solution: ast.Module, code: Code) -> Iterator[Edit]:
    """Put each text of the solution in place of one that is nearly the same."""
    constants = [node.value for node in ast.walk(solution) if isinstance(node, ast.Constant)]
    texts = [value for value in constants if isinstance(value, str)]
    for node in code.nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            candidates = difflib.get_close_matches(node.value, texts, n=2, cutoff=0.5)
            if node.value.isalpha() and node.value not in texts:  # as with 'draw' for 'tie'
                candidates += [text for text in texts if text.isalpha()]
            for text in candidates:
                if text != node.value:
                    yield code.replace(Kind.TEXT, node, repr(text)).as_habit(node.value + text)


def _parameters(tree: ast.Module) -> list[str]:
    return [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]


def _shape(tokens: list[str], variables: set[str]) -> list[str]:
    """Return the tokens with all variables made alike, and with one kind of quotation mark."""
    shape = []
    for token in tokens:
        is_variable = token in variables and not keyword.iskeyword(token)
        shape.append(_VARIABLE if is_variable else token.replace("'", '"'))
    return shape


def _common_ends(theirs: list[str], ours: list[str]) -> tuple[int, int]:
    """Count the tokens that two lines share at their start, and at their end."""
    shortest = min(len(theirs), len(ours))
    start = end = 0
    while start < shortest and theirs[start] == ours[start]:
        start += 1
    while start + end < shortest and theirs[-1 - end] == ours[-1 - end]:
        end += 1
    return start, end


def _renamed(token: str, names: dict[str, str], variables: set[str]) -> str:
    """Give a variable the student's name, by itself or in the braces of an f-string."""
    if token.startswith(('f"', "f'")):
        return re.sub(r"(?<=\{)\w+", lambda word: names.get(word[0], word[0]), token)
    return names.get(token, token) if token in variables else token


def _are_texts(tokens: list[str]) -> bool:
    return all(token.endswith(('"', "'")) for token in tokens)
