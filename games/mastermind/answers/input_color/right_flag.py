def input_color(c):
    found = False
    for i in range(len(COLORS)):
        if COLORS[i] == c:
            found = True
    return found
