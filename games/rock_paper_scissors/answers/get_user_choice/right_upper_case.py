def get_user_choice():
    return input("PLEASE CHOOSE AN OPTION (ROCK / PAPER / OR SCISSORS)\n").upper()
