# line: choice = print("Please choose an option ('rock', 'paper', or 'scissors'): ")
# message: It never asks
def get_user_choice():
    choice = print("Please choose an option ('rock', 'paper', or 'scissors'): ")
    return choice
