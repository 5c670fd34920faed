# line: guess.append(color)
def input_guess():
    print("Enter your guess:")
    guess = []
    for i in range(1, 5):
        color = input(str_with_suffix(i) + " color: ")
        while not input_color(color):
            print("Please input a color from the list", COLORS)
            color = input(str_with_suffix(i) + " color: ")
            guess.append(color)
    return guess
