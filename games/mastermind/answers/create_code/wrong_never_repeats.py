# line: return random.sample(COLORS, 4)
# message: Items never repeat
import random


def create_code():
    return random.sample(COLORS, 4)
