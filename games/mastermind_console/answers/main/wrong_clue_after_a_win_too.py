# message: A win shows no clue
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
            print("Your guess is:")
            print(guess)
            won = guess == code
            print("Your clue is:", CheckGuess(guess, code))
            if not won:
                if tries < 10:
                    print("You have", 10 - tries, "guesses left")
        if won:
            print("Correct! You finished in", tries, "guesses")
        else:
            print("No more guesses, the hidden colors were:")
            print(code)
        again = input("Would you like to play again? (Y/N) ").lower()
    print("Thank you for playing. Good-bye!")
