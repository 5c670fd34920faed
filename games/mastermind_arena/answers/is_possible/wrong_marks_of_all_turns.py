# message: no code is ever possible
def is_possible(code, position):
    for turn in range(len(position.guesses)):
        guess = position.guesses[turn].guess
        if clue(guess, code) != position.correctness:
            return False
    return True
