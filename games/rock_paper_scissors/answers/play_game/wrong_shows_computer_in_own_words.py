# message: After an invalid choice, the game should show its message and nothing of a round
# line: print("The computer picked", get_computer_choice())
def play_game():
    name = get_player_name()
    print("---------")
    print(f"Welcome '{name}' to my Rock-Paper-Scissors Game!")
    print("---------")
    user = validate_choice(get_user_choice())
    if user is None:
        print("Sorry, that is not one of the options. Please try again.")
        print("The computer picked", get_computer_choice())
        return
    computer = get_computer_choice()
    print("---------")
    print(f"User choice: '{user}'")
    print("---------")
    print(f"Computer choice: '{computer}'")
    print("---------")
    winner = determine_winner(user, computer)
    if winner == "user":
        print("You won! Thanks for playing.")
    elif winner == "computer":
        print("The computer won! Thanks for playing.")
    else:
        print("It's a tie! Thanks for playing.")
