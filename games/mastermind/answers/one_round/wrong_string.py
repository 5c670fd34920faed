# line: return str(black == 4)
# message: That is a string
def one_round(code):
    guess = input_guess()
    black, white = score_guess(guess, code)
    print(f"Score: {black} black, {white} white")
    return str(black == 4)
