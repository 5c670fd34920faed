# line: while sum(color.startswith(answer) for color in COLORS) != 1:
# message: it was kept as it was typed
def input_guess():
    print("Enter your guess:")
    guess = []
    for place in range(1, 5):
        answer = input(f"{str_with_suffix(place)} color: ")
        while sum(color.startswith(answer) for color in COLORS) != 1:
            print("Please input a color from the list", COLORS)
            answer = input(f"{str_with_suffix(place)} color: ")
        guess.append(answer)
    return guess
