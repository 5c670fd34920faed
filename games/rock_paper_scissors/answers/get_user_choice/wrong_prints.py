# line: print(text)
# message: It printed the answer
def get_user_choice():
    text = input("Please choose an option ('rock', 'paper', or 'scissors'): ")
    print(text)
