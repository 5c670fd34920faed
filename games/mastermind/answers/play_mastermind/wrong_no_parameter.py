# line: def play_mastermind():
# line: code = create_code()
# message: Keep the `def` line as it was given:  def play_mastermind(code):
def play_mastermind():
    code = create_code()
    number = 1
    print("Round", number)
    while not one_round(code):
        number += 1
        print("Round", number)
    print("You win!")
