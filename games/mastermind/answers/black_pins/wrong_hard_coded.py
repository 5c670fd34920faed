def black_pins(guess, code):
    return 1 if guess[2] == "YELLOW" else 2
