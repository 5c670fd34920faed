def shared(guess, code):
    if not guess:
        return 0
    if guess[0] not in code:
        return shared(guess[1:], code)
    at = code.index(guess[0])
    return 1 + shared(guess[1:], code[:at] + code[at + 1 :])


def CheckGuess(guess, code):
    twos = [2 for i in range(4) if guess[i] == code[i]]
    return twos + [1] * (shared(guess, code) - len(twos))


print(CheckGuess(COLORS[:4], COLORS[1:5]))
