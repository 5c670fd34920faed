# message: That guess was the code, but the game asked for another
# line: while black < 5:
# levels: user_guesses=0 counting_guesses=0
def user_guesses(secret):
    guesses = 0
    black = 0
    while black < 5:
        black, white = check_guess(input_combination(), secret)
        guesses = guesses + 1
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
    print("You got it!")
    return guesses
