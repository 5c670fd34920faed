# message: That number is valid: all of 0 to 5 are colors
# line: if 0 <= number < 5:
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
            if 0 <= number < 5:
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    return guess
