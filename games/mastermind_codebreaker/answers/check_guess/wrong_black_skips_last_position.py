# line: for position in range(3):
# message: finds some black pegs, but not all
# levels: black_pegs=2
def check_guess(guess, secret):
    black = 0
    for position in range(3):
        if guess[position] == secret[position]:
            black = black + 1
    all_pegs = 0
    for letter in "RYBGPW":
        all_pegs = all_pegs + min(guess.count(letter), secret.count(letter))
    return (black, all_pegs - black)
