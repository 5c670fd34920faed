def verdict(human, machine):
    if machine == None:
        return "No winner this time."
    endings = {1: "I win!", 0: "Its a tie", -1: "You win!"}
    return (
        f"You took {human} guesses and I took {machine} guesses.\n"
        + endings[(human > machine) - (human < machine)]
    )


def main():
    print("Let us play!\n")
    print(verdict(user_guesses(random_combination()), computer_guesses()))
