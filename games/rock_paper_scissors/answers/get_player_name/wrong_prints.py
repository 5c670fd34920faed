# line: print(name)
# message: It printed the answer
def get_player_name():
    name = input("Please input your player name: ")
    print(name)
