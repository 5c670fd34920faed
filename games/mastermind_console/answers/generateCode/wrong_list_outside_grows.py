import random

pegs = []


def generateCode():
    for n in range(4):
        pegs.append(random.choice(COLORS))
    return pegs
