def input_color(color):
    return color in COLORS
