# message: It stopped asking before it had been given four valid numbers
# line: guess = []
guess = []


def getGuess():
    print("-----------------------------")
    print("Make a guess of four colors:")
    for number in range(6):
        print(number, "-", COLORS[number])
    print("-----------------------------")
    while len(guess) < 4:
        try:
            number = int(input("Guess color: "))
            if 0 <= number <= 5:
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    return guess
