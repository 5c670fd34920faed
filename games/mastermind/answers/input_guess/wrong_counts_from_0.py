# message: The first prompt has the number 0
# line: for position in range(4):
def input_guess():
    print("Enter your guess:")
    guess = []
    for position in range(4):
        prompt = str_with_suffix(position) + " color: "
        color = input(prompt)
        while not input_color(color):
            print("Please input a color from the list", COLORS)
            color = input(prompt)
        guess.append(color)
    return guess
