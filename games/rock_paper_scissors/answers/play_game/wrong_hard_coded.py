def play_game():
    get_player_name()
    print("Welcome 'Player One' to my Rock-Paper-Scissors Game!")
    if get_user_choice() == "OOPS":
        print("Sorry.")
        return
    computer = get_computer_choice()
    print("User choice: 'rock'")
    print("Computer choice:", computer)
    print({"scissors": "You won!", "paper": "The computer won!", "rock": "It's a tie!"}[computer])
    print("Thanks for playing.")
