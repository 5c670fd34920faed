# message: It still asked for more after 60 answers, enough for 15 guesses
import random


def main(seedValue):
    random.seed(seedValue)
    again = "y"
    while again.lower() == "y":
        code = generateCode()
        print("The secret code has been chosen. You have 10 tries to guess the code.")
        tries = 0
        won = False
        while tries < 10 or not won:
            guess = getGuess()
            tries = tries + 1
            print("-----------------------------")
            print("Your guess is:")
            print(guess)
            print()
            clue = CheckGuess(guess, code)
            won = clue == [2, 2, 2, 2]
            if not won:
                print("Your clue is:", clue)
                if tries < 10:
                    print("You have", 10 - tries, "guesses left")
        if won:
            print("Correct! You finished in", tries, "guesses")
        else:
            print("No more guesses, the hidden colors were:")
            print(code)
        again = input("Would you like to play again? (Y/N) ")
    print("Thank you for playing. Good-bye!")
