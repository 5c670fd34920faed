# line: print("You won!")
# message: but it showed:    You won!
def play_mastermind(code):
    number = 1
    print("Round", number)
    while not one_round(code):
        number += 1
        print("Round", number)
    print("You won!")
