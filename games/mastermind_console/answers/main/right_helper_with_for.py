import random


def one_game():
    code = generateCode()
    print("The secret code has been chosen.", " You have 10 tries to guess the code.")
    for n in range(1, 11):
        guess = getGuess()
        print("Your guess is: ", guess)
        if guess == code:
            print(f"Correct! You finished in {n} guess" + ("es" if n > 1 else ""))
            return
        print("Your clue is: ", sorted(CheckGuess(guess, code), reverse=True))
        if n < 10:
            print(f"You have {10 - n} guess" + ("es" if n < 9 else "") + " left")
    print("No more guesses, the hidden colors were:", ", ".join(code))


def main(seed):
    random.seed(seed)
    one_game()
    while input("Would you like to play again? (Y/N)") in ("y", "Y"):
        one_game()
    print("Thank you for playing. Goodbye!")
