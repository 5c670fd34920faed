# message: The two arguments of clue are swapped
def is_possible(code, position):
    for turn in range(len(position.guesses)):
        if clue(code, position.guesses[turn].guess) != position.correctness[turn]:
            return False
    return True
