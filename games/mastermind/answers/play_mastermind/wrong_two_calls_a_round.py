# line: one_round(code)
def play_mastermind(code):
    round_number = 0
    won = False
    while not won:
        round_number = round_number + 1
        print()
        print("Round", round_number)
        one_round(code)
        won = one_round(code)
    print("You win!")
