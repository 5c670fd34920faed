# line: return secret
# message: Change a copy
import random

secret = []


def create_code():
    secret.clear()
    for peg in range(4):
        secret.append(random.choice(COLORS))
    return secret
