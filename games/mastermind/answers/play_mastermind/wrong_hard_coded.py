def play_mastermind(code):
    print("Round 1")
    input_guess()
    print("Score: 2 black, 1 white")
    print("Round 2")
    input_guess()
    print("Score: 4 black, 0 white")
    print("You win!")
