# message: One peg of the guess is being matched with several
# levels: white_pegs=2
def check_guess(guess, code):
    guess_left = [g for g, c in zip(guess, code) if g != c]
    code_left = [c for g, c in zip(guess, code) if g != c]
    return 4 - len(code_left), len([c for c in code_left if c in guess_left])
