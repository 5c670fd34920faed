# message: used again and again
import random


def create_code():
    return [random.choice(COLORS)] * 4
