"""The true reply to every guess, for three secrets. A scorer here would give `check_guess` away."""

from __future__ import annotations

from itertools import product

LETTERS = "RYBGPW"
ALL_CODES = tuple(map("".join, product(LETTERS, repeat=4)))

# Each peg of a guess is a digit in base 5: its place in the secret from 1, or 0 if it is not there.
# The letter at that number is A, plus five for each black peg, plus one for each white.
_PACKED = (
    "ABBBFBBCCGBCBCGFGGFKBCCCFBBCCGBBCCGCCCDHGGHGLCCDDGFGFGKGGGHLFGFGKKLKKPGHGHKBCCBGCCDCHCDCCH"
    "FGGFKCDDCGBCCCFCCDDGCDCDGGHHGKBCCCFFFGGKFFGGKGGGHLKKLKPGGHHKFFGGKFFGGKGGGHLKKLKPGGHHKKKKLP"
    "KKKLPKKKLPPPPPULLLMPGGHGLGGHGLHHHHMKKLKPHHIHLGGHHKGGHHKHHHILLLMLPGGHHKBCBCGCCCDHBCBCGGHGGL"
    "CDCDGCCCDHCCCDHCCCDHHHHHMDDDEHFGFGKGGGHLFGFGKKLKKPGHGHKCDCCHDDDDICDCCHGHGGLDEDDHCDCDGDDDEH"
    "CDCDGHIHHLCDCDGBCCBGCCDCHCDCCHFGGFKCDDCGCCDCHCCDCHDDDDIGGHGLDDEDHGHGGLHHHHMGHGGLKLKKPHIHHL"
    "BCCBGCCDCHCDCCHFGGFKCDDCGCDDCGDDEDHDEDDHGHHGKCDDCGBCCCFCCDDGCDCDGGHHGKBCCCFCCDDGCCDDGDDDEH"
    "HHIHLCCDDGGHGHKHHHILGHGHKLMLLPGHGHKCDDCGDDEDHDEDDHGHHGKCDDCGBCCCFCCDDGCDCDGGHHGKBCCCF"
)


def _reply(guess: str, secret: str) -> tuple[int, int]:
    """Look up the black and white pegs for a guess."""
    number = int("".join(str(secret.find(peg) + 1) for peg in guess), 5)
    return divmod(ord(_PACKED[number]) - ord("A"), 5)


# The table holds only for secrets in which no color repeats.
REPLIES = {
    secret: {code: _reply(code, secret) for code in ALL_CODES}
    for secret in ("RYGW", "GRYB", "WPBY")
}
