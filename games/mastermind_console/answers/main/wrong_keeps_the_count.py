# line: while again == "y":
# message: game 2 was lost after 9 tries
import random


def main(seedValue):
    random.seed(seedValue)
    tries = 0
    again = "y"
    while again == "y":
        code = generateCode()
        print("The secret code has been chosen. You have 10 tries to guess the code.")
        won = False
        while tries < 10 and not won:
            guess = getGuess()
            tries = tries + 1
            print("Your guess is:")
            print(guess)
            if guess == code:
                won = True
            else:
                print("Your clue is:", CheckGuess(guess, code))
                if tries < 10:
                    print("You have", 10 - tries, "guesses left")
        if won:
            print("Correct! You finished in", tries, "guesses")
        else:
            print("No more guesses, the hidden colors were:")
            print(code)
        again = input("Would you like to play again? (Y/N) ").lower()
    print("Thank you for playing. Good-bye!")
