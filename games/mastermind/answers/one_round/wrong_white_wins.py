# message: This guess is not the code
# line: return black + white == 4
def one_round(code):
    guess = input_guess()
    black, white = score_guess(guess, code)
    print(f"Score: {black} black, {white} white")
    return black + white == 4
