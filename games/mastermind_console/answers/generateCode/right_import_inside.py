def generateCode():
    import random

    list = []
    while len(list) < 4:
        list += [COLORS[random.randint(0, 5)]]
    return list
