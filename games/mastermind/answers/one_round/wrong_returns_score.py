# message: That is a tuple, where True or False is needed
# line: return black, white
def one_round(code):
    guess = input_guess()
    black, white = score_guess(guess, code)
    print(f"Score: {black} black, {white} white")
    return black, white
