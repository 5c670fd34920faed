def get_player_name():
    return input("Please input your player name:")
