def black_pins(guess, code):
    i = n = 0
    while i < len(code):
        if guess[i] == code[i]:
            n += 1
        i += 1
    return n
