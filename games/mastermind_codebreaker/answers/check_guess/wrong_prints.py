# line: print((black, all_pegs - black))
# message: It printed the answer
# levels: black_pegs=0 white_pegs=0
def check_guess(guess, secret):
    black = 0
    for position in range(4):
        if guess[position] == secret[position]:
            black = black + 1
    all_pegs = 0
    for letter in "RYBGPW":
        all_pegs = all_pegs + min(guess.count(letter), secret.count(letter))
    print((black, all_pegs - black))
