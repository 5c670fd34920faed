# message: Your function counts only the first position
def score_guess(guess, code):
    black = white = 0
    for i in range(4):
        if guess[i] == code[i]:
            black += 1
        elif guess[i] in code:
            white += 1
        return black, white
