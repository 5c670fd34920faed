def get_user_choice():
    print("Please choose an option", "(rock, paper, or scissors):")
    choice = input()
    return choice
