# message: It had been given four valid numbers, and asked for another
# line: while len(guess) <= 4:
def getGuess():
    print("-----------------------------")
    print("Make a guess of four colors:")
    for i in range(6):
        print(i, "-", COLORS[i])
    print("-----------------------------")
    guess = []
    while len(guess) <= 4:
        try:
            number = int(input("Guess color: "))
            if number >= 0 and number <= 5:
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    return guess
