# line: return "True"
# line: return "False"
# message: That is a string
def input_color(color):
    for known_color in COLORS:
        if known_color == color:
            return "True"
    return "False"
