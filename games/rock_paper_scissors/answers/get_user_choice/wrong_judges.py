# line: return text
# message: reaching the end without a return
def get_user_choice():
    text = input("Please choose an option ('rock', 'paper', or 'scissors'): ")
    if text in ["rock", "paper", "scissors"]:
        return text
