# message: A win is never reported
def one_round(code):
    guess = input_guess()
    black, white = score_guess(guess, code)
    print(f"Score: {black} black, {white} white")
    return black == "4"
