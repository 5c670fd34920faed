# message: It stopped asking after the first color
# line: return guess
def input_guess():
    print("Enter your guess:")
    guess = []
    for position in range(4):
        prompt = str_with_suffix(position + 1) + " color: "
        color = input(prompt)
        while not input_color(color):
            print("Please input a color from the list", COLORS)
            color = input(prompt)
        guess.append(color)
        return guess
