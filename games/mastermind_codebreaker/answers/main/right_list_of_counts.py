import sys, math


def main():
    list = [user_guesses("".join(random.choices("RYBGPW", k=4)))]
    list.append(computer_guesses())
    if None in list:
        print("No winner this time.")
        return
    print("You took {} guesses and I took {} guesses.".format(*list))
    if list[0] == list[1]:
        print("It's a tie!")
    else:
        print(["You win!", "I win!"][list.index(min(list))])
