# message: The list has 3 items
import random


def create_code():
    code = []
    for i in range(1, 4):
        code.append(random.choice(COLORS))
    return code
