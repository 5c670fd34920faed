# line: clue.append(1)
# message: One peg of the code is being matched with several
def CheckGuess(guess, code):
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
            clue.append(1)
    return sorted(clue)
