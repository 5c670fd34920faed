# line: guesses = -1
# message: The count is one too low
# levels: counting_guesses=0
def user_guesses(secret):
    guesses = -1
    black = 0
    while black < 4:
        black, white = check_guess(input_combination(), secret)
        guesses = guesses + 1
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
    print("You got it!")
    return guesses
