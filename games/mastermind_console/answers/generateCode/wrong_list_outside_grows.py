# message: The list should have 4 items, but it has 8
# line: pegs = []
import random

pegs = []


def generateCode():
    for n in range(4):
        pegs.append(random.choice(COLORS))
    return pegs
