# line: return random.sample(COLORS * 3, 4)
# message: Items repeat too seldom
import random


def create_code():
    return random.sample(COLORS * 3, 4)
