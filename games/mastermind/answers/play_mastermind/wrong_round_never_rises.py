# message: The second round has the same number as the first
# line: while not won:
def play_mastermind(code):
    round_number = 1
    won = False
    while not won:
        print()
        print("Round", round_number)
        won = one_round(code)
    print("You win!")
