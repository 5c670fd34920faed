# line: return get_user_choice()
# message: kept asking for input
def get_user_choice():
    text = input("Please choose an option ('rock', 'paper', or 'scissors'): ")
    if text not in ["rock", "paper", "scissors"]:
        return get_user_choice()
    return text
