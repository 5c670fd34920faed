from IPython.display import clear_output


def play_mastermind(code):
    round_number = 0
    won = False
    while not won:
        round_number = round_number + 1
        clear_output()
        print("Round", round_number)
        won = one_round(code)
    print("You win!")
