# line: prompt = "{place} color: "
# message: needs an f in front
def input_guess():
    print("Enter your guess:")
    guess = []
    for position in range(4):
        prompt = "{place} color: "
        color = input(prompt)
        while not input_color(color):
            print("Please input a color from the list", COLORS)
            color = input(prompt)
        guess.append(color)
    return guess
