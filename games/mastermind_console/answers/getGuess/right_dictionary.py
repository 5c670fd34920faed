def getGuess():
    menu = dict(enumerate(COLORS))
    print("MAKE A GUESS OF FOUR COLORS")
    for key in menu:
        print(f"{key}) {menu[key].title()}")
    guess = []
    while len(guess) != 4:
        try:
            guess.append(menu[int(input("Guess color: "))])
        except KeyError:
            print("Invalid guess, try again:")
        except ValueError:
            print("Invalid number, try again:")
    return guess
