# line: return False
# message: Only the first color is ever accepted
def input_color(color):
    for known_color in COLORS:
        if known_color == color:
            return True
        return False
