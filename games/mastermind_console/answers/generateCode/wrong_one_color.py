# message: used four times
import random


def generateCode():
    return [random.choice(COLORS)] * 4
