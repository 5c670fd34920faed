from collections import Counter


def score_guess(guess, code):
    black = sum(g == c for g, c in zip(guess, code))
    return black, sum((Counter(guess) & Counter(code)).values()) - black
