# line: if sorted(clue(position.guesses[turn].guess, code)) != sorted(position.correctness[turn]):
# message: should return False
def is_possible(code, position):
    for turn in range(len(position.guesses)):
        if sorted(clue(position.guesses[turn].guess, code)) != sorted(position.correctness[turn]):
            return False
    return True
