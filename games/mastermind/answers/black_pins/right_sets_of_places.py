def black_pins(guess, code):
    return len(set(enumerate(guess)) & set(enumerate(code)))


black_pins(["RED"] * 4, ["RED"] * 4)
