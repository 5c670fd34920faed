# message: The first round is round 1, not round 0
# line: round_number = -1
def play_mastermind(code):
    round_number = -1
    won = False
    while not won:
        round_number = round_number + 1
        print()
        print("Round", round_number)
        won = one_round(code)
    print("You win!")
