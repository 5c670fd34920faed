def get_computer_choice():
    return "scissors"
