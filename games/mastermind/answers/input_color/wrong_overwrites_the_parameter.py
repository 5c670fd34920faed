# line: for color in COLORS:
def input_color(color):
    for color in COLORS:
        if color == color:
            return True
    return False
