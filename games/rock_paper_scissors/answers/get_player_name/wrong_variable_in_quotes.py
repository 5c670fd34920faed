# message: is just that word
def get_player_name():
    name = input("Please input your player name: ")
    return "name"
