# message: The list should have 4 items, but it has 1
# line: return new_code
import random


def create_code():
    new_code = []
    for peg in range(4):
        new_code.append(random.choice(COLORS))
        return new_code
