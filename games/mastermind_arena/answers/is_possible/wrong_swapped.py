# message: The guess is treated as the secret
# line: if clue(code, position.guesses[turn].guess) != position.correctness[turn]:
def is_possible(code, position):
    for turn in range(len(position.guesses)):
        if clue(code, position.guesses[turn].guess) != position.correctness[turn]:
            return False
    return True
