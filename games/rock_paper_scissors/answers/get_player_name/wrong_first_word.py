# line: return name.split()[0]
# message: but returned 'The'
def get_player_name():
    name = input("Please input your player name: ")
    return name.split()[0]
