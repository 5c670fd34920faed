# line: def input_colour(color):
# message: compare the spelling
def input_colour(color):
    for known_color in COLORS:
        if known_color == color:
            return True
    return False
