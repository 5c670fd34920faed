# line: print("You win!")
def play_mastermind(code):
    number = 0
    won = False
    while not won:
        number = number + 1
        print("Round", number)
        won = one_round(code)
        print("You win!")
