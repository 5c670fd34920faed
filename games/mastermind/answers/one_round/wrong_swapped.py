# message: are swapped
def one_round(code):
    guess = input_guess()
    white, black = score_guess(guess, code)
    print(f"Score: {black} black, {white} white")
    return guess == code
