def play_mastermind(code):
    n = 1
    while True:
        print("Round ", n)
        if one_round(code):
            break
        n += 1
    print("You win!")
