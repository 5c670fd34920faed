# message: Nothing inside the loop changes won
def play_mastermind(code):
    number = 0
    won = False
    while not won:
        number = number + 1
        print("Round", number)
        one_round(code)
    print("You win!")
