# message: Only the Correct marks are used
def is_possible(code, position):
    return all(
        known is None or known == number for known, number in zip(known_places(position), code)
    )
