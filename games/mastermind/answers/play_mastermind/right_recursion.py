def play_mastermind(code, number=1):
    print("Round", number)
    if one_round(code):
        print("You win!")
    else:
        play_mastermind(code, number + 1)
