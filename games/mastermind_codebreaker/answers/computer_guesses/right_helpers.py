from random import randrange


def ask_number(color, place):
    while True:
        print(f"How many {color} pegs (correct color in {place} location)?")
        try:
            return int(input())
        except:
            print("A number, please.")


def computer_guesses():
    list, answer, count = all_combinations(), None, 0
    while answer != (4, 0) and list != []:
        guess = list[randrange(len(list))]
        print(f"\nMy guess is '{guess}'.")
        answer = ask_number("black", "correct"), ask_number("white", "incorrect")
        list = [*filter(lambda code: check_guess(guess, code) == answer, list)]
        count += 1
    if answer == (4, 0):
        print("Got it!")
        return count
    print("Your answers contradict each other.")
