def input_guess():
    print("ENTER YOUR GUESS")
    guess = []
    while len(guess) < 4:
        text = input(str_with_suffix(len(guess) + 1) + " color: ").upper()
        found = [color for color in COLORS if text and color.startswith(text)]
        if found:
            guess.append(found[0])
        else:
            print("Please input a color from the list", COLORS)
    return guess
