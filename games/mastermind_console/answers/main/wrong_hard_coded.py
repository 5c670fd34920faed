def main(seedValue):
    code = ["red", "blue", "orange", "blue"]
    again = "Y"
    while again == "Y":
        print("The secret code has been chosen. You have 10 tries to guess the code.")
        for left in range(9, -1, -1):
            guess = getGuess()
            print("Your guess is:", guess)
            if guess == code:
                print("Correct! You finished in 3 guesses")
                break
            print("Your clue is:", {"red": [1, 2], "blue": [1, 1, 1, 2]}.get(guess[0], []))
            if left:
                print("You have", left, "guesses left")
        else:
            print("No more guesses, the hidden colors were:", code)
        again = input("Would you like to play again? (Y/N) ")
    print("Thank you for playing. Good-bye!")
