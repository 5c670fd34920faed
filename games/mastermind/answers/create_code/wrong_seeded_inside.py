# line: random.seed(1)
# message: The result never changes
import random


def create_code():
    random.seed(1)
    new_code = []
    for peg in range(4):
        new_code.append(random.choice(COLORS))
    return new_code
