def main(seedValue):
    import random

    random.seed(seedValue)
    while True:
        code = random.choices(COLORS, k=4)
        print("\n\tThe secret code has been chosen. You have 10 tries to guess the code.")
        for left in reversed(range(10)):
            guess = getGuess()
            print("Your guess is:", *guess)
            if guess == code:
                print("Correct! You finished in %d guesses" % (10 - left))
                break
            print("Your clue is:")
            print(*reversed(CheckGuess(guess, code)))
            if left:
                print("You have %d guesses left" % left)
        else:
            print("No more guesses, the hidden colors were:", *code)
        if not input("Would you like to play again? (Y/N) ").lower().startswith("y"):
            print("Thank you for playing. Good-bye!")
            return
