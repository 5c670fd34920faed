# line: name = input("Please input your player name: ")
# message: reaching the end without a return
def get_player_name():
    name = input("Please input your player name: ")
