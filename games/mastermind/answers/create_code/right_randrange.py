import random


def create_code():
    return [COLORS[random.randrange(len(COLORS))] for _ in range(4)]


if __name__ == "__main__":
    print(create_code())
