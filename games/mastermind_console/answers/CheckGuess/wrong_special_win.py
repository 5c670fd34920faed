# message: A win has a clue like any other guess: four 2s
# line: if guess == code:
def CheckGuess(guess, code):
    if guess == code:
        return "win"
    clue = []
    guess_left = []
    code_left = []
    for position in range(4):
        if guess[position] == code[position]:
            clue.append(2)
        else:
            guess_left.append(guess[position])
            code_left.append(code[position])
    for color in guess_left:
        if color in code_left:
            code_left.remove(color)
            clue.append(1)
    return sorted(clue)
