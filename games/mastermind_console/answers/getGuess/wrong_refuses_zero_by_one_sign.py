# message: That number is valid: all of 0 to 5 are colors
# line: if number > 0 and number <= 5:
def getGuess():
    print("Make a guess of four colors:")
    for i in range(6):
        print(i, "-", COLORS[i])
    guess = []
    while len(guess) < 4:
        try:
            number = int(input("Guess color: "))
            if number > 0 and number <= 5:
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    return guess
