# line: if mark == "Correct":
def known_places(p):
    known = [None for _ in range(p.get_rules().get_size_code())]
    for movement, marks in zip(p.guesses, p.correctness):
        for i, mark in enumerate(marks):
            if mark == "Correct":
                known[i] = movement[i]
    return known
