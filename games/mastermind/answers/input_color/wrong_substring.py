# line: if known_color in color:
# message: input_color('INFRARED')
def input_color(color):
    for known_color in COLORS:
        if known_color in color:
            return True
    return False
