def getGuess():
    print("Make a guess of four colors:")
    for number in range(6):
        print(number, "-", COLORS[number])
    for message in ["", "Invalid guess, try again:", "", "Invalid number, try again:", "", ""]:
        input("Guess color: ")
        print(message)
    return ["red", "orange", "yellow", "green"]
