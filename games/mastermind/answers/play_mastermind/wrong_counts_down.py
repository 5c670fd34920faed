# line: round_number = round_number - 1
# message: but it showed:    Round -1
def play_mastermind(code):
    round_number = 0
    won = False
    while not won:
        round_number = round_number - 1
        print()
        print("Round", round_number)
        won = one_round(code)
    print("You win!")
