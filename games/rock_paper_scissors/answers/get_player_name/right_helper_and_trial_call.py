def ask(question):
    print(question, ":", end=" ")
    return input("")


def get_player_name():
    return ask("Please input your player name")


print(get_player_name())
