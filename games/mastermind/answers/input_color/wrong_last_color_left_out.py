# message: The last color, YELLOW, is never accepted
# line: for known_color in COLORS[0:5]:
def input_color(color):
    for known_color in COLORS[0:5]:
        if known_color == color:
            return True
    return False
