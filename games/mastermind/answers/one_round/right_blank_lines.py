def one_round(code):
    result = score_guess(input_guess(), code.copy())
    print()
    print("    score: {} BLACK, {} WHITE.\n".format(*result))
    return result == (4, 0)
