def play_game():
    import random

    list = ["rock", "paper", "scissors"]
    name = input("Please input your player name: ")
    print("Welcome " + name + " to my Rock Paper Scissors game")
    typed = input("Please choose an option ('rock', 'paper', or 'scissors'): ")
    if typed.lower() not in list:
        print("The computer does not know " + typed + ".")
        return None
    number = random.randint(0, 2)
    print("\nUser choice:", typed, "\n\nComputer choice:", list[number])
    print(["Its a tie", "You won", "The computer won"][list.index(typed.lower()) - number])
    print("Thanks for playing")
