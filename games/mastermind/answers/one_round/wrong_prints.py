# line: print(black == 4)
# message: It printed the answer
def one_round(code):
    guess = input_guess()
    black, white = score_guess(guess, code)
    print(f"Score: {black} black, {white} white")
    print(black == 4)
