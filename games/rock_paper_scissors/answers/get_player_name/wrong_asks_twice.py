# line: return input()
# message: kept asking for input
def get_player_name():
    name = input("Please input your player name: ")
    return input()
