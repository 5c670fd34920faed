# message: The list should have 4 items, but it has 3
# line: for i in range(1, 4):
import random


def create_code():
    code = []
    for i in range(1, 4):
        code.append(random.choice(COLORS))
    return code
