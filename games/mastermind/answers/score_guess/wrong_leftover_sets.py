# message: counted only once
def score_guess(guess, code):
    misses = [i for i in range(4) if guess[i] != code[i]]
    return 4 - len(misses), len({guess[i] for i in misses} & {code[i] for i in misses})
