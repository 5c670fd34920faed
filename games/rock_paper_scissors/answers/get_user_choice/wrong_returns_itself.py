# message: hands back the function itself
def get_user_choice():
    choice = input("Please choose an option ('rock', 'paper', or 'scissors'): ")
    return get_user_choice
