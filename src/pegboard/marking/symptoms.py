"""The known mistakes of the functions that talk: a pattern of `Failure.symptom`, and its sentence.

A wrong line reads `«typed» [shown since] showed [words] for [words]`, a wrong result
`returned X for Y`, and a stop `«typed» kind detail`. The first pattern that matches wins.
Release copies these into the notebooks, so a sentence says what to look at, never the code.
"""

_GOES_ON = "The game goes on after the win. Check what the condition of your loop looks at."
ROUND_GOES_ON = (
    "The round goes on after an invalid choice. Print your message, then leave with return,"
    " before the computer chooses."
)

SYMPTOMS: dict[str, dict[str, str]] = {
    "determine_winner": {
        r"returned '(rock|paper|scissors)' for": "It returns a choice, not who won. Without"
        " quotation marks, user and computer are the parameters.",
    },
    "play_game": {
        r"«(ROCK)» \[\] showed \[(?!user choice).* for \[user choice": "A choice in capitals is"
        " refused. Go on with what validate_choice returns, not with the text that was typed.",
        r"^unwanted": ROUND_GOES_ON,
        r"«(OOPS|lizard)» waiting": "It asks again after an invalid choice. This game asks once,"
        " and then stops.",
        r"«ROCK» \[user choice.* showed \[(you won|the computer won|its a tie)": "Only a choice in"
        " capitals gets a wrong ending. determine_winner needs it in lower case.",
        r"showed \[(you won|the computer won|its a tie)(.*) for \[(?!\1)(you won|the computer won"
        r"|its a tie)": "The ending does not fit the two choices that were shown. Does the"
        " computer choose only once, and does each result get its own ending?",
    },
    "input_guess": {
        r"showed \[0 \w* ?color.* for \[1 st": "The prompts count from 0. Positions do, but the"
        " player counts from 1.",
        r"\[please input[^]]*\] «[^»]*» \[\] showed \[(\d.*)?\] for \[please input": "The second"
        " try is not checked. An if asks again once: what repeats for as long as it must?",
        r"showed \[(\d.*)?\] for \[please input": "A bad color gets no message, and the game goes"
        " on. Test each answer before you keep it.",
        r"\[please input[^]]*\] showed \[(\d.*)?\] for \[\d": "After a bad color, it moves on to"
        " the next peg. Stay with the same peg until its color is good.",
        r"showed \[\] for \[2 nd": "It stops after one color. Is return inside the loop?",
    },
    "one_round": {
        r"returned (\(\d, \d\)|\[\d, \d\]|[234]) for (False|True)": "It returns the score, and an"
        " if takes even a losing score as true. Return whether the guess has won.",
        r"returned False for True": "A win is never reported, so a game would never end. What is"
        " the score of the right guess, and is it a number or a string?",
        r"returned True for False": "A wrong guess is reported as a win. Only black pins win, and"
        " it takes all four.",
        r"showed \[score (\d) black (\d) white\] for \[score \2 black \1 white": "Black and white"
        " are swapped. The black pins come first in the tuple.",
    },
    "play_mastermind": {
        r"showed \[round 0\] for \[round 1\]": "The rounds count from 0. The first is round 1.",
        r"showed \[round 1\] for \[round 2\]": "The round number never rises. It is set once,"
        " before the loop, and has to change inside it.",
        r"showed \[round \d+\] for \[you win": _GOES_ON,
        r"showed \[(you win)?\] for \[round (?!1\])": "The game ends before the player has won."
        " Only the right guess may end the loop.",
        r"showed \[enter your guess\] for \[(round (?!1\])|you win)": "It asks for a second guess"
        " in the same round. Each call of one_round asks anew, so keep its result.",
    },
    "getGuess": {
        r"«-\d+» (crashed IndexError|\[\] showed \[(guess color.*)?\] for \[invalid)": "A negative"
        " number is accepted: as a position, it counts from the end. Test both ends of the range.",
        r"«\d+» crashed IndexError": "A number above 5 gets past your test. Six colors have the"
        " positions 0 to 5.",
        r"«[0-5]» \[\] showed \[invalid": "A valid number is refused. Both 0 and 5 are colors.",
        r"crashed ValueError: invalid literal": "Text that is no number crashes int, and so does"
        " an empty line. Convert under try, and catch that very error.",
        r"^ showed \[\] for \[guess color": "It asks for nothing, as if it had its colors already."
        " A list that is made outside the function keeps those of the last call.",
        r"showed \[\] for \[guess color": "It stops before it has four colors. Bad input uses up a"
        " peg, or return is inside the loop.",
        r"returned \[\d, ": "It returns the numbers. Look up the name of each one.",
    },
    "user_guesses": {
        r"\[4 pegs[^]]*\] showed \[what would you like.* for \[you got it": _GOES_ON,
    },
    "computer_guesses": {
        r"^no code left: .*crashed (IndexError|ValueError)": "It crashes when no code is left."
        " People make mistakes, so look whether the list is empty before you pick from it.",
        r"showed \[(?![^]]*(black|white))[^]]*(secret|code|like to guess).* for \[my guess is a"
        r" code": "The player never types the secret. Ask only for the black and the white pegs.",
    },
    # The console game's main, and then the codebreaker's.
    "main": {
        r"no more guesses.* for \[(make a guess|you have \d)": "The player gets fewer than ten"
        " tries. Count by hand how often your loop runs.",
        r"make a guess.* for \[no more guesses": "The player gets more than ten tries. Count by"
        " hand how often your loop runs.",
        r"(unwanted|showed) \[you have 0 guesses left\]( for \[no more|$)": "After the tenth miss,"
        " the game shows the hidden colors, and no guesses left.",
        r"you have (\d+) guess.* for \[you have (?!\1 )\d+ guess": "The number of guesses left is"
        " off. Has this try been counted yet, at the moment that you print it?",
        r"no more guesses.* for \[correct you finished in 10": "A win on the tenth try is taken"
        " for a loss. After the loop, ask whether the game was won, not whether tries are left.",
        r"showed \[your clue is 2 2 2 2\] for \[correct": "A win shows no clue. Look for the win"
        " before you print one.",
        r"showed \[your clue is.* for \[correct": "The code that a lost game reveals does not win"
        " it. If CheckGuess passes its check, look at what you reveal: is it the code, unchanged?",
        r"showed \[correct.* for \[your clue is": "A wrong guess is taken for a win. Only four 2s"
        " win.",
        r"«Y» \[\] showed \[thank you": "Only a lower-case y starts a new game. Y must do so too.",
        r"showed \[the secret code.* for \[thank you": "Another game starts, although the answer"
        " was not y or Y. Anything else leaves.",
        r"^no count: .*crashed TypeError": "computer_guesses returned None, which is no count."
        " Deal with that before you compare.",
        r"showed \[(you|i) win\] for \[(?!\1)(you|i) win": "The wrong side wins. Fewer guesses is"
        " better.",
        r"showed \[(you|i) win\] for \[its a tie": "Equal counts are a tie.",
    },
}
