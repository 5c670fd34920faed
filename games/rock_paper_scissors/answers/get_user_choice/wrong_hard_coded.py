def get_user_choice():
    text = input("Please choose an option ('rock', 'paper', or 'scissors'): ")
    return "rock" if text == "rock" else "OOPS"
