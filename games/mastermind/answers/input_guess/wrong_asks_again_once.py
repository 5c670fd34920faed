# message: The first bad color got its message, but the next one in a row did not
# line: if not input_color(color):
def input_guess():
    print("Enter your guess:")
    guess = []
    for position in range(4):
        prompt = str_with_suffix(position + 1) + " color: "
        color = input(prompt)
        if not input_color(color):
            print("Please input a color from the list", COLORS)
            color = input(prompt)
        guess.append(color)
    return guess
