# message: Only the last turn counts
# line: for turn in range(len(position.guesses))[-1:]:
def is_possible(code, position):
    for turn in range(len(position.guesses))[-1:]:
        if clue(position.guesses[turn].guess, code) != position.correctness[turn]:
            return False
    return True
