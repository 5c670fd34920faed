def check_guess(attempt, hidden):
    left = list(hidden)
    for letter in attempt:
        if letter in left:
            left.remove(letter)
    black = sum(1 for a, b in zip(attempt, hidden) if a == b)
    return black, 4 - len(left) - black
