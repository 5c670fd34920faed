# message: The parameter guess is overwritten
def black_pins(guess, code):
    guess = input("Your guess: ").split()
    return sum(ours == theirs for ours, theirs in zip(guess, code))
