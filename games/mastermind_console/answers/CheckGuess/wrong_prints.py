# line: print(sorted(clue))
# message: It printed the answer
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
            code_left.remove(color)
            clue.append(1)
    print(sorted(clue))
