# message: A negative number is no color, so it should get the message and a new prompt
# line: if -1 <= number <= 5:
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
            if -1 <= number <= 5:
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    return guess
