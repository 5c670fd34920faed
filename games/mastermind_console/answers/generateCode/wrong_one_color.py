# message: All places hold the same item
import random


def generateCode():
    return [random.choice(COLORS)] * 4
