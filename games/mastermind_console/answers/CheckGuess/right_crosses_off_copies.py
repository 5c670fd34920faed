def CheckGuess(guess, code):
    guess, code = guess.copy(), code.copy()
    list = []
    for i in range(3, -1, -1):
        if guess[i] == code[i]:
            del guess[i], code[i]
            list.append(2)
    for color in guess:
        if code.count(color):
            code.remove(color)
            list.append(1)
    list.sort(reverse=True)
    return list
