# message: That guess was not the code, but the game asked for no other
# line: while not won and round_number < 10:
def play_mastermind(code):
    round_number = 0
    won = False
    while not won and round_number < 10:
        round_number = round_number + 1
        print()
        print("Round", round_number)
        won = one_round(code)
    print("You win!")
