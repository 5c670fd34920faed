# line: return "name"
def get_player_name():
    name = input("Please input your player name: ")
    return "name"
