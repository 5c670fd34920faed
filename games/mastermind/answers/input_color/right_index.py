import math


def input_color(color):
    try:
        COLORS.index(color)
    except:
        return False
    return True
