# message: Let the loop's own condition say
# levels: user_guesses=3
def user_guesses(secret):
    guesses = 0
    black = 0
    while True:
        black, white = check_guess(input_combination(), secret)
        guesses = guesses + 1
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
        if black == 4:
            print("You got it!")
            return guesses
