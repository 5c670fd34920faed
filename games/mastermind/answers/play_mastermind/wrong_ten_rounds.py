# message: ends before the player has won
def play_mastermind(code):
    round_number = 0
    won = False
    while not won and round_number < 10:
        round_number = round_number + 1
        print()
        print("Round", round_number)
        won = one_round(code)
    print("You win!")
