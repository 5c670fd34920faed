# line: return "False"
# line: return "True"
# message: That is a string
def is_possible(code, position):
    for turn in range(len(position.guesses)):
        if clue(position.guesses[turn].guess, code) != position.correctness[turn]:
            return "False"
    return "True"
