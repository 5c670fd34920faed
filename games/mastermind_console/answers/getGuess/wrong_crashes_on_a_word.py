# message: Text that is no number should get the message and a new prompt, and must not crash
# line: except TypeError:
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
            if 0 <= number <= 5:
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except TypeError:
            print("Invalid number, try again:")
    return guess
