def score_guess(attempt, secret):
    attempt, secret = attempt.copy(), secret.copy()
    black = white = 0
    for i in range(4):
        if attempt[i] == secret[i]:
            black += 1
            attempt[i], secret[i] = "x", "y"
    for peg in attempt:
        if peg in secret:
            white += 1
            secret[secret.index(peg)] = "y"
    return black, white
