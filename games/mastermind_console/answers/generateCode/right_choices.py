import random


def generateCode():
    return random.choices(COLORS, k=4)
