# line: return random.sample(COLORS, 4)
# message: Items never repeat
import random


def generateCode():
    return random.sample(COLORS, 4)
