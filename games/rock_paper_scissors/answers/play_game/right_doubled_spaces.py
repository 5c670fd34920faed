def play_game():
    print("Welcome '", get_player_name(), "' to my Rock-Paper-Scissors Game!")
    mine = validate_choice(get_user_choice())
    if mine:
        theirs = get_computer_choice()
        print("User choice: ", mine)
        print("Computer choice: ", theirs)
        endings = {"user": "You won!", "computer": "The computer won!", "tie": "It's a tie!"}
        print(endings[determine_winner(mine, theirs)], " Thanks for playing.")
    else:
        print("Oops! Please pick rock, paper or scissors next time.")
