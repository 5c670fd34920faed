# message: The ending does not fit the two choices that were shown
# line: if winner == user:
def play_game():
    name = get_player_name()
    print("---------")
    print(f"Welcome '{name}' to my Rock-Paper-Scissors Game!")
    text = get_user_choice()
    user = validate_choice(text)
    if user is None:
        print("Sorry, that is not an option.")
        return
    computer = get_computer_choice()
    print(f"User choice: '{user}'")
    print(f"Computer choice: '{computer}'")
    winner = determine_winner(user, computer)
    if winner == user:
        print("You won! Thanks for playing.")
    elif winner == "computer":
        print("The computer won! Thanks for playing.")
    else:
        print("It's a tie! Thanks for playing.")
