# message: used again and again
import random


def generateCode():
    return [random.choice(COLORS)] * 4
