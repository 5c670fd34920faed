# message: Hand values to a function
# levels: function_independence=0 counting_guesses=3
def user_guesses(secret):
    global guesses
    guesses = 0
    black = 0
    while black < 4:
        black, white = check_guess(input_combination(), secret)
        guesses = guesses + 1
        print(black, "pegs (correct color in correct location)")
        print(white, "pegs (correct color in incorrect location)")
    print("You got it!")
    return guesses
