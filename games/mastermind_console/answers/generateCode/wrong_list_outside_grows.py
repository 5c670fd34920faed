# message: The list grows from call to call
# line: pegs = []
import random

pegs = []


def generateCode():
    for n in range(4):
        pegs.append(random.choice(COLORS))
    return pegs
