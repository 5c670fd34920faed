def is_possible(c, p):
    return all(clue(g.guess, c) == marks for g, marks in zip(p.guesses, p.correctness))
