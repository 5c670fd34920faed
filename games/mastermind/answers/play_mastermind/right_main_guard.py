def play_mastermind(code):
    number = 1
    print("Round 1")
    while not one_round(code):
        number += 1
        print("\nRound", number)
    print("You win!")


if __name__ == "__main__":
    play_mastermind(create_code())
