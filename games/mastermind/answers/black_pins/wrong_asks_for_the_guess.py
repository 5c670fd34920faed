# message: Nobody types anything in this call, so input() gets no answer
# line: guess = input("Your guess: ").split()
def black_pins(guess, code):
    guess = input("Your guess: ").split()
    return sum(ours == theirs for ours, theirs in zip(guess, code))
