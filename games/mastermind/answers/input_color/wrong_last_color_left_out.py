# message: is never looked at
def input_color(color):
    for known_color in COLORS[0:5]:
        if known_color == color:
            return True
    return False
