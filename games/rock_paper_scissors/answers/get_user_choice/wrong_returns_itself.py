# message: That is a function itself
# line: return get_user_choice
def get_user_choice():
    choice = input("Please choose an option ('rock', 'paper', or 'scissors'): ")
    return get_user_choice
