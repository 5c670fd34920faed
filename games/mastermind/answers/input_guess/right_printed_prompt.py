def input_guess():
    print("Enter your guess:")
    guess = []
    while len(guess) < 4:
        print(str_with_suffix(len(guess) + 1), " color: ")
        color = input()
        if input_color(color):
            guess.append(color)
        else:
            print(f"Please input a color from the list {COLORS}")
    return guess
