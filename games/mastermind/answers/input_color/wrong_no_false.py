# line: return True
# message: reaching the end without a return
def input_color(color):
    for known_color in COLORS:
        if known_color == color:
            return True
