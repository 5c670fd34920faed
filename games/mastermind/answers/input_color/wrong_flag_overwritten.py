# line: found = known == color
# message: Only the last color is ever accepted
def input_color(color):
    for known in COLORS:
        found = known == color
    return found
