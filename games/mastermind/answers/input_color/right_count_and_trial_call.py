def input_color(color):
    return COLORS.count(color) > 0


print(input_color("RED"))
