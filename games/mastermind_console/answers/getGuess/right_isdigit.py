def getGuess():
    print("Make a guess of four colors:")
    print("\n".join(f"    {i} - {COLORS[i]}" for i in range(6)))
    guess = []
    while len(guess) < 4:
        print("Guess color: ")
        text = input().strip()
        if not text.isdigit():
            print("Invalid number, try again:")
        elif int(text) > 5:
            print("Invalid guess, try again:")
        else:
            guess += [COLORS[int(text)]]
    return guess
