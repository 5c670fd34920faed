# message: Only y and Y start a new game
# line: while again != "y" and again != "n":
def getGuess():
    print("Make a guess of four colors:")
    for i in range(6):
        print(i, "-", COLORS[i])
    guess = []
    while len(guess) < 4:
        try:
            number = int(input("Guess color: "))
            if number >= 0 and number <= 5:
                guess.append(COLORS[number])
            else:
                print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    print("Your guess is:")
    print(guess)
    return guess


def main(seedValue):
    random.seed(seedValue)
    again = "y"
    while again == "y":
        code = generateCode()
        print("The secret code has been chosen. You have 10 tries to guess the code.")
        tries = 0
        won = False
        while tries < 10 and not won:
            guess = getGuess()
            tries = tries + 1
            won = guess == code
            if not won:
                print("Your clue is:", CheckGuess(guess, code))
                if tries < 10:
                    print("You have", 10 - tries, "guesses left")
        if won:
            print("Correct! You finished in", tries, "guesses")
        else:
            print("No more guesses, the hidden colors were:")
            print(code)
        again = input("Would you like to play again? (Y/N) ").lower()
        while again != "y" and again != "n":
            again = input("Would you like to play again? (Y/N) ").lower()
    print("Thank you for playing. Good-bye!")
