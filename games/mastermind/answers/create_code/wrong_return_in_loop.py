# message: Is return inside the loop
import random


def create_code():
    new_code = []
    for peg in range(4):
        new_code.append(random.choice(COLORS))
        return new_code
