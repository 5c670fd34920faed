# line: print("Well done!")
# message: mostly right
# levels: user_guesses=3
def user_guesses(secret):
    guesses = 0
    black = 0
    while black < 4:
        black, white = check_guess(input_combination(), secret)
        guesses = guesses + 1
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
    print("Well done!")
    return guesses
