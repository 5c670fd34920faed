from random import seed


def play():
    print("The secret code has been chosen. You have 10 tries to guess the code.")
    code, left = generateCode(), 10
    while True:
        list = getGuess()
        left -= 1
        print("Your guess is:\n", list, "\n")
        if CheckGuess(list, code).count(2) == 4:
            print("Correct! You finished in", 10 - left, "guesses")
            break
        print("Your clue is:", CheckGuess(list, code))
        if left == 0:
            print("No more guesses, the hidden colors were:\n", code)
            break
        print("You have", left, "guesses left")
    print("Would you like to play again? (Y/N)")
    if input().strip().upper() == "Y":
        play()
    else:
        print("Thank you for playing. Good-bye!")


def main(seedValue):
    seed(seedValue)
    play()
