# message: That guess was the code, but the game asked for another
def play_mastermind(code):
    number = 0
    while True:
        number += 1
        print("Round", number)
        if one_round(code):
            continue
