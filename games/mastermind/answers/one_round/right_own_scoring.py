def one_round(code):
    guess = input_guess()
    black = black_pins(guess, code)
    pins = sum(min(guess.count(c), code.count(c)) for c in COLORS)
    print("Score:", black, "black,", end=" ")
    print(pins - black, "white")
    return not black < 4
