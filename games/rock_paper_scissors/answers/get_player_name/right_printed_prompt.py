def get_player_name():
    print("Please input your player name: ")
    return input()
