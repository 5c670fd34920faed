# message: All places hold the same item
import random


def create_code():
    return [random.choice(COLORS)] * 4
