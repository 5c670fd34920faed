# line: print(matches)
# message: It printed the answer
def black_pins(guess, code):
    matches = 0
    for position in range(4):
        if guess[position] == code[position]:
            matches = matches + 1
    print(matches)
