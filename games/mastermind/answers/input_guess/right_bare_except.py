def input_guess():
    print("Enter your guess:")
    guess = []
    while len(guess) != 4:
        try:
            guess.append(COLORS[COLORS.index(input(str_with_suffix(len(guess) + 1) + " color: "))])
        except:
            print("Please input a color from the list " + str(COLORS))
    return guess
