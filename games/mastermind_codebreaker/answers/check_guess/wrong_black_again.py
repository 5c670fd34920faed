# line: return (black, all_pegs)
# message: counted again as white
# levels: black_pegs=4
def check_guess(guess, secret):
    black = 0
    for position in range(4):
        if guess[position] == secret[position]:
            black = black + 1
    all_pegs = 0
    for letter in "RYBGPW":
        all_pegs = all_pegs + min(guess.count(letter), secret.count(letter))
    return (black, all_pegs)
