# line: for letter in "RYBGP":
# message: is left out of the count
# levels: white_pegs=0
def check_guess(guess, secret):
    black = 0
    for position in range(4):
        if guess[position] == secret[position]:
            black = black + 1
    all_pegs = 0
    for letter in "RYBGP":
        all_pegs = all_pegs + min(guess.count(letter), secret.count(letter))
    return (black, all_pegs - black)
