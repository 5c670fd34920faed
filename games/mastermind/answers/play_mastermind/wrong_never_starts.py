# message: It ended before the player could make a guess
# line: while won:
def play_mastermind(code):
    number = 0
    won = False
    while won:
        number = number + 1
        print("Round", number)
        won = one_round(code)
    print("You win!")
