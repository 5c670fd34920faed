PROMPT = "Please choose an option ('rock', 'paper', or 'scissors'): "


def get_user_choice():
    return str(input(PROMPT))


if __name__ == "__main__":
    get_user_choice()
