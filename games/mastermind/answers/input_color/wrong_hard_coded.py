def input_color(color):
    return color == "BROWN"
