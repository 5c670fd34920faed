# line: return all(clue(movement.guess, code) == marks for movement, marks in turns[-3:])
# message: should return False, but returned True
def is_possible(code, position):
    turns = list(zip(position.guesses, position.correctness))
    return all(clue(movement.guess, code) == marks for movement, marks in turns[-3:])
