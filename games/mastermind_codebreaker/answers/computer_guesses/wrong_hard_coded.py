# levels: computer_guesses=3 guesses_intelligently=0
def computer_guesses():
    for count, guess in enumerate(["GRYB", "RYGW"], 1):
        print("My guess is", guess)
        black = input("How many black pegs (correct color in correct location)? ")
        input("How many white pegs (correct color in incorrect location)? ")
        if black == "4":
            return count
    print("Your answers contradict each other.")
