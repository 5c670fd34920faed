# line: while text == "":
# message: kept asking
def get_user_choice():
    text = ""
    while text == "":
        text = input("Please choose an option ('rock', 'paper', or 'scissors'): ")
    return text
