def known_places(position):
    guesses, marks = position.guesses.copy(), position.correctness.copy()
    known = [None] * position.get_rules().get_size_code()
    while guesses:
        guess, row = guesses.pop().guess, marks.pop()
        known = [
            guess[i] if row[i] not in (Wrong, Misplaced) else known[i] for i in range(len(row))
        ]
    return known
