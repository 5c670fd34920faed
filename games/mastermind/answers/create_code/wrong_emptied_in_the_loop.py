# message: The list should have 4 items, but it has 1
# line: code = []
import random


def create_code():
    for i in range(4):
        code = []
        code.append(random.choice(COLORS))
    return code
