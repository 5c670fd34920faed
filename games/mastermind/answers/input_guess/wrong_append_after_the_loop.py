# message: The list holds only the last color that was typed
# line: guess.append(color)
def input_guess():
    print("Enter your guess:")
    guess = []
    for i in range(4):
        color = input(str_with_suffix(i + 1) + " color: ")
        while not input_color(color):
            print("Please input a color from the list", COLORS)
            color = input(str_with_suffix(i + 1) + " color: ")
    guess.append(color)
    return guess
