def get_user_choice():
    return input("Please choose an option ('rock', 'paper', or 'scissors'):")
