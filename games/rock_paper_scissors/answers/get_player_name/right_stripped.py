import os


def get_player_name():
    list = input("\n  please input your player name > ").strip()
    return list
