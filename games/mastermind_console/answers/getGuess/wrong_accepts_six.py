# message: A number above 5 is no color, so it should get the message and a new prompt
# line: if 0 <= number <= 6:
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
            if 0 <= number <= 6:
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    return guess
