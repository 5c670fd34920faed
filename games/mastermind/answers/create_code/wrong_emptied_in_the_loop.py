# message: is emptied in each round
import random


def create_code():
    for i in range(4):
        code = []
        code.append(random.choice(COLORS))
    return code
