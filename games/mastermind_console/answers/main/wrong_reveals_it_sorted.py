# line: print(sorted(code))
# message: That guess is the code which a lost game with this seed reveals, so it should win
import random


def main(seedValue):
    random.seed(seedValue)
    again = "y"
    while again.lower() == "y":
        code = generateCode()
        print("The secret code has been chosen. You have 10 tries to guess the code.")
        tries = 0
        won = False
        while tries < 10 and not won:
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
            print(sorted(code))
        again = input("Would you like to play again? (Y/N) ")
    print("Thank you for playing. Good-bye!")
