# line: if color == COLORS:
# message: No color is ever accepted
def input_color(color):
    if color == COLORS:
        return True
    else:
        return False
