def black_pins(guess, code):
    if guess == []:
        return 0
    return int(guess[0] == code[0]) + black_pins(guess[1:], code[1:])
