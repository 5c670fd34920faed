import random


def generateCode():
    return [COLORS[random.randrange(len(COLORS))] for _ in range(4)]


if __name__ == "__main__":
    print(generateCode())
