import itertools, os


def play_mastermind(code):
    for number in itertools.count(1):
        print("Round " + str(number) + ":")
        if one_round(code) == True:
            print("YOU WIN!!!")
            return number
