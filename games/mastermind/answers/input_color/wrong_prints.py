# line: print(color in COLORS)
# message: It printed the answer
def input_color(color):
    print(color in COLORS)
