# message: but it showed:    1st peg:
def input_guess():
    print("Enter your guess:")
    guess = []
    for place in range(1, 5):
        answer = input(f"{str_with_suffix(place)} peg: ")
        while answer not in COLORS:
            print("Please input a color from the list", COLORS)
            answer = input(f"{str_with_suffix(place)} peg: ")
        guess.append(answer)
    return guess
