def get_player_name():
    while True:
        try:
            return input("Please input your player name: ")
        except:
            pass
