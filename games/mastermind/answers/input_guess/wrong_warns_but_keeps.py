# message: After a bad color, the next prompt must have the same number again
def input_guess():
    print("Enter your guess:")
    guess = []
    for position in range(4):
        prompt = str_with_suffix(position + 1) + " color: "
        color = input(prompt)
        if not input_color(color):
            print("Please input a color from the list", COLORS)
        guess.append(color)
    return guess
