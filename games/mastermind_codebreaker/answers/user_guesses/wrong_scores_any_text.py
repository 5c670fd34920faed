# message: Only a real code counts as a guess
# levels: user_guesses=3
def user_guesses(secret):
    guesses = 0
    black = 0
    while black < 4:
        guess = input("What would you like to guess? ").upper()
        black, white = check_guess(guess.ljust(4), secret)
        guesses = guesses + 1
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
    print("You got it!")
    return guesses
