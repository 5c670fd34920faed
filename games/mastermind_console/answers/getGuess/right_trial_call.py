def getGuess():
    print("-----------------------------")
    print("Make a guess of four colors:")
    for number in range(6):
        print(number, "-", COLORS[number])
    print("-----------------------------")
    guess = []
    while len(guess) < 4:
        try:
            number = int(input("Guess color: "))
            if not (number < 0 or number >= len(COLORS)):
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    return guess


print(getGuess())
