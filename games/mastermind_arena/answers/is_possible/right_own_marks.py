def marks_for(guess, code):
    left = [c for g, c in zip(guess, code) if g != c]
    marks = []
    for g, c in zip(guess, code):
        if g != c and g in left:
            left.remove(g)
            marks.append(1)
        else:
            marks.append(2 if g == c else 0)
    return marks


def is_possible(code, position):
    fits = True
    for turn, movement in enumerate(position.guesses):
        fits = fits and marks_for(movement.guess, code) == position.correctness[turn]
    return fits
