# line: for position in range(3):
# message: The last position is left out
def CheckGuess(guess, code):
    clue = []
    guess_left = []
    code_left = []
    for position in range(3):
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
