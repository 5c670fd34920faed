# message: ends before the player has won
def play_mastermind(code):
    round_number = 0
    won = False
    if not won:
        round_number = round_number + 1
        print()
        print("Round", round_number)
        won = one_round(code)
    print("You win!")
