# line: the_code = random.choices(COLORS, k=4)
# message: The result never changes
import random

the_code = random.choices(COLORS, k=4)


def create_code():
    return the_code
