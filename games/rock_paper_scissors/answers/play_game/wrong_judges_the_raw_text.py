# message: The ending does not fit the two choices that were shown
# line: text = get_user_choice()
def play_game():
    name = get_player_name()
    print("---------")
    print(f"Welcome '{name}' to my Rock-Paper-Scissors Game!")
    print("---------")
    text = get_user_choice()
    user = validate_choice(text)
    if user is None:
        print("Sorry, that is not one of the options. Please try again.")
        return
    computer = get_computer_choice()
    print("---------")
    print(f"User choice: '{user}'")
    print("---------")
    print(f"Computer choice: '{computer}'")
    print("---------")
    winner = determine_winner(text, computer)
    if winner == "user":
        print("You won! Thanks for playing.")
    elif winner == "computer":
        print("The computer won! Thanks for playing.")
    else:
        print("It's a tie! Thanks for playing.")
