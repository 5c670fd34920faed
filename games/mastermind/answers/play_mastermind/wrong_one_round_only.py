# message: That guess was not the code, but the game asked for no other
# line: if not won:
def play_mastermind(code):
    round_number = 0
    won = False
    if not won:
        round_number = round_number + 1
        print()
        print("Round", round_number)
        won = one_round(code)
    print("You win!")
