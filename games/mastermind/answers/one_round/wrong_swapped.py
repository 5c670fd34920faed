# message: Those are the right two numbers, but the other way round
# line: white, black = score_guess(guess, code)
def one_round(code):
    guess = input_guess()
    white, black = score_guess(guess, code)
    print(f"Score: {black} black, {white} white")
    return guess == code
