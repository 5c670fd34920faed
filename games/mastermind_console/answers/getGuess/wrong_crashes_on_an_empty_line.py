# message: Text that is no number should get the message and a new prompt, and must not crash
# line: number = int(text)
def getGuess():
    print("-----------------------------")
    print("Make a guess of four colors:")
    for number in range(6):
        print(number, "-", COLORS[number])
    print("-----------------------------")
    guess = []
    while len(guess) < 4:
        text = input("Guess color: ")
        if text and not text.lstrip("-").isdigit():
            print("Invalid number, try again:")
            continue
        number = int(text)
        try:
            if 0 <= number <= 5:
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    return guess
