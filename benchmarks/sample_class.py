"""Makes a seeded class of notebooks that are all different: right, wrong and partly done."""

import ast
import builtins
import random
from collections.abc import Iterator

from pegboard.course.cells import Notebook
from pegboard.course.notebooks import filled_in
from tests.bank import Answer, bank
from tests.helpers import released

_WORDS = ["item", "value", "each", "total", "result", "thing", "part", "entry", "tally", "mine"]


def disguised(source: str, chance: random.Random) -> str:
    """Rename every local variable and add a comment. The code does the same as before."""
    tree = ast.parse(source)
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        nodes = list(ast.walk(function))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        local = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        local -= {node.arg for node in nodes if isinstance(node, ast.arg)} | set(dir(builtins))
        local -= {n for e in nodes if isinstance(e, ast.Global | ast.Nonlocal) for n in e.names}
        numbers = chance.sample(range(1000), len(local))
        new = {
            old: f"{chance.choice(_WORDS)}_{n}"
            for old, n in zip(sorted(local), numbers, strict=True)
        }
        for node in names:
            node.id = new.get(node.id, node.id)
    return f"# attempt {chance.randrange(10**9)}\n{ast.unparse(tree)}"


def answers_of_one(options: dict[str, list[Answer]], chance: random.Random) -> dict[str, str]:
    """A third get everything right. The others have slips, and some stop before the end."""
    slips = chance.choice([0, 0.15, 0.3])
    reached = chance.randint(1, len(options)) if chance.random() < 0.1 else len(options)
    answers = {}
    for exercise, known in list(options.items())[:reached]:
        right = chance.random() >= slips
        pool = [each for each in known if each.is_right == right and not each.is_slow]
        answers[exercise] = disguised(chance.choice(pool or known).source, chance)
    return answers


def make_class(name: str, size: int, seed: int = 0) -> Iterator[tuple[str, Notebook]]:
    blank = released(name)
    chance, options = random.Random(seed), bank(name)
    for number in range(size):
        yield f"student_{number:04}", filled_in(blank, answers_of_one(options, chance))
