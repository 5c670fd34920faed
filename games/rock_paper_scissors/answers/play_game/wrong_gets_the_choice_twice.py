# message: This game asks for the name once and for the choice once, whatever is typed
# line: text = get_user_choice()
def play_game():
    name = get_player_name()
    print(f"Welcome '{name}' to my Rock-Paper-Scissors Game!")
    text = get_user_choice()
    user = validate_choice(get_user_choice())
    if user is None:
        print("Sorry, that is not a choice.")
        return
    computer = get_computer_choice()
    print(f"User choice: '{user}'")
    print(f"Computer choice: '{computer}'")
    winner = determine_winner(user, computer)
    if winner == "user":
        print("You won! Thanks for playing.")
    elif winner == "computer":
        print("The computer won! Thanks for playing.")
    else:
        print("It's a tie! Thanks for playing.")
