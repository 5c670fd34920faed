# message: This guess is the code, so the round is won
# line: return black == "4"
def one_round(code):
    guess = input_guess()
    black, white = score_guess(guess, code)
    print(f"Score: {black} black, {white} white")
    return black == "4"
