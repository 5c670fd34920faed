"""Random things that happen to the cells of a notebook, none of which erases a student's text."""

import copy
import re

from pegboard.course.cells import Role, new_cell, role


def translated(cells):
    """Return the cells with no English heading left in those that are only text."""
    cells = copy.deepcopy(cells)
    for cell in cells:
        if cell["cell_type"] == "markdown" and role(cell) is Role.FREE:
            text = cell["source"].replace("<summary>Hint", "<summary>Pista")
            cell["source"] = re.sub(r"(?m)^(#+ )(.*)", lambda line: line[1] + line[2][::-1], text)
    return cells


def untagged(cells):
    """Return the cells as they were before there were tags."""
    cells = copy.deepcopy(cells)
    for cell in cells:
        cell["metadata"].pop("tags", None)
    return cells


def with_other_ids(cells):
    return [{**cell, "id": f"other-{number}"} for number, cell in enumerate(cells)]


def without_metadata(cells):
    return [{**cell, "id": "", "metadata": {}} for cell in cells]


def delete(cells, index, chance):
    """Deleting an answer rightly costs its marks, so a cell with a part of one is spared."""
    if not cells[index].get("is_students"):
        del cells[index]


def retype(cells, index, chance):
    kinds = sorted({"code", "markdown", "raw"} - {cells[index]["cell_type"]})
    cells[index]["cell_type"] = chance.choice(kinds)


def move(cells, index, chance):
    cell = cells.pop(index)
    near = max(0, index + chance.randint(-3, 3))
    cells.insert(chance.choice([near, chance.randint(0, len(cells)), len(cells)]), cell)


def split(cells, index, chance):
    """Cut between two lines. Editors differ in which half keeps the id and the metadata."""
    lines = cells[index]["source"].split("\n")
    cut = chance.randint(0, len(lines))
    halves = [copy.deepcopy(cells[index]) for _ in range(2)]
    halves[0]["source"], halves[1]["source"] = "\n".join(lines[:cut]), "\n".join(lines[cut:])
    new_half = chance.choice(halves)
    new_half["id"] = f"half-{chance.getrandbits(32)}"
    if chance.random() < 0.5:
        new_half["metadata"] = {}
    cells[index : index + 1] = halves


def rearranged(cells, chance):
    """Return the cells after a few accidents, and what those were."""
    cells = [{**cell, "is_students": role(cell) is Role.ANSWER} for cell in copy.deepcopy(cells)]
    history = []
    index = 0
    for _ in range(chance.randint(1, 6)):
        answers = [number for number, cell in enumerate(cells) if cell["is_students"]]
        anywhere, near_the_end = chance.randrange(len(cells)), len(cells) - chance.randint(1, 3)
        same_place = min(index + chance.randint(0, 1), len(cells) - 1)
        index = chance.choice(
            [chance.choice(answers), anywhere, anywhere, near_the_end, same_place]
        )
        accident = chance.choice([delete, retype, move, split])
        history.append(f"{accident.__name__} {cells[index]['id']}")
        accident(cells, index, chance)
    plain = [new_cell(c["cell_type"], c["source"], c["id"], c["metadata"]) for c in cells]
    return plain, history
