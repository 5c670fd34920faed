# line: name = input("Who are you? ")
# message: should now show:  Please input your player name
def get_player_name():
    name = input("Who are you? ")
    return name
