# message: Only the first turn counts
# line: return True
def is_possible(code, position):
    for turn in range(len(position.guesses)):
        if clue(position.guesses[turn].guess, code) != position.correctness[turn]:
            return False
        return True
    return True
