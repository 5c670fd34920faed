# line: new_code.append(COLORS[random.randint(1, 5)])
import random


def create_code():
    new_code = []
    for peg in range(4):
        new_code.append(COLORS[random.randint(1, 5)])
    return new_code
