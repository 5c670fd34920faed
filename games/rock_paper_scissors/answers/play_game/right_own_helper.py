def say(text):
    print("=" * 30)
    print("    " + text)


def play_game():
    say("Welcome '%s' to my Rock-Paper-Scissors Game!" % get_player_name())
    typed = get_user_choice()
    say("User choice: '%s'" % typed)
    if validate_choice(typed) == None:
        say("Invalid choice :(")
        return
    computer = get_computer_choice()
    say("Computer choice: '%s'" % computer)
    result = determine_winner(validate_choice(typed), computer)
    if result == "tie":
        say("It's a tie!")
    else:
        say("You won!" if result == "user" else "The computer won!")
    say("Thanks for playing.")
