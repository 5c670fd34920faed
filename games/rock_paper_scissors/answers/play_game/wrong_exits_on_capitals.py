# message: called exit()
def play_game():
    print(f"Welcome '{get_player_name()}' to my Rock-Paper-Scissors Game!")
    user = get_user_choice()
    if user not in ["rock", "paper", "scissors"]:
        print("No such option.")
        exit()
    computer = get_computer_choice()
    print(f"User choice: '{user}'")
    print(f"Computer choice: '{computer}'")
    endings = {"user": "You won!", "computer": "The computer won!", "tie": "It's a tie!"}
    print(endings[determine_winner(user, computer)], "Thanks for playing.")
