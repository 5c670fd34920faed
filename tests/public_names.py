"""A cell that uses every name which docs/reference.md offers to students, as a student would.

Run it in a solved, released notebook. It prints `ALL_WORK` at its end, and raises otherwise.
"""

ALL_WORK = "Every public name works."

PROBE = f'''
import contextlib, random
import IPython.display

@contextlib.contextmanager
def shows(*phrases):
    """Catch what the block displays, and require each phrase in it."""
    displayed, real = [], IPython.display.display
    IPython.display.display = lambda thing, **options: displayed.append(thing)
    try:
        yield displayed
    finally:
        IPython.display.display = real
    text = " ".join(map(text_of, displayed))
    for phrase in phrases:
        assert phrase in text, (phrase, text)

def text_of(thing):
    if isinstance(thing, dict):
        return thing["text/plain"]
    children = map(text_of, getattr(thing, "children", ()))
    return " ".join([str(getattr(thing, "value", "")), *children])

def halve(number):
    if number % 2:
        raise ValueError("odd")
    return number // 2

def greet():
    name = input("Name? ")
    print("Hello,", name)

def toss():
    return random.choice(["heads", "tails"])

def call_toss():
    print(toss())

class Tally:
    def __init__(self):
        self.count = 0
    def add(self, more):
        self.count += more

@pegboard.value_type
class Coin:
    def __init__(self, side):
        self.side = side
    def __eq__(self, other):
        return isinstance(other, Coin) and self.side == other.side
    def to_data(self):
        return self.side
    @classmethod
    def from_data(cls, side):
        return cls(side)

def keep(coin):
    return coin

SIDES = ["heads", "tails"]

def spoil():
    SIDES.append("edge")

def verdicts(name, right, wrong, *phrases):
    with shows(name + ": passed"):
        pegboard.check(name, right)
    with shows(name + ": not yet", *phrases):
        pegboard.check(name, wrong)

def is_even(trial: pegboard.Trial):
    outcome = trial.call(3)
    assert isinstance(outcome, pegboard.Outcome)
    if outcome.problem.kind is pegboard.ProblemKind.CRASHED:
        return pegboard.slip(pegboard.stopped(trial.name, (3,), outcome))

example = pegboard.example
own_case: pegboard.Case = is_even
verdicts("halve", example(3, raises=ValueError), example(4, raises=ValueError), "should raise")
verdicts("halve", example(4, returns=1, or_returns=2), example(4, returns=1, tip="Try!"), "Try!")
verdicts("halve", pegboard.all_of([example(2, returns=1)]), own_case, "ValueError: odd")
def clear(items):
    items.clear()

def size(name):
    with open(name) as file:
        return len(file.read())

def depth(number):
    return depth(number - 1) + 1 if number else 0

answer = 42
verdicts("answer", pegboard.equals(42), pegboard.equals(7), "should be 7, but is 42")
verdicts("clear", example([1], becomes=[]), example([1], becomes=[2]), "should change")
files = dict(note="abc")
verdicts("size", example("note", files=files, returns=3), example("x", files=files), "| abc")
verdicts("depth", pegboard.is_recursive, example(2, returns=1))
verdicts("size", pegboard.avoids("sum"), pegboard.avoids("len"), "uses len()")
verdicts(
    "greet",
    example(shows="Name? «Ada»\\nHello, Ada", exact=True),
    example(shows="Name? «Ada»\\nhello Ada", exact=True),
    "should now show",
)
verdicts(
    "greet",
    example(shows="Name?", may_end=[pegboard.ProblemKind.WAITING], seed=1, on=["questions"]),
    example(shows="Name? «Ada»\\n...", never=["Hello"]),
    "should not show",
)
verdicts(
    "Tally",
    example().then("add", 2).then("count", returns=2),
    example().then("count", returns=2),
    "it.count()",
)
verdicts("toss", pegboard.random_draws(SIDES), pegboard.random_draws([*SIDES, "edge"]), "never")
verdicts("call_toss", pegboard.by_chance(*SIDES), pegboard.by_chance(*SIDES, "edge"), "never")
verdicts("keep", example(Coin(1), returns=Coin(1)), example(Coin(1), returns=Coin(2)))
pegboard.protect("SIDES")
with shows("changed SIDES"):
    pegboard.check("spoil", example())

assert pegboard.trial("halve").call(8).value == 4
assert pegboard.results("halve", [(2,), (6,)]) == [1, 3]
try:
    pegboard.results("halve", [(1,)])
    raise AssertionError("no Fault")
except pegboard.Fault as fault:
    assert isinstance(fault.failure.symptom, pegboard.Symptom)
    assert fault.failure.symptom.error == "ValueError"
replay = pegboard.Replay("greet")
replay.send("Ada")
assert replay.finished and pegboard.mentions(replay.outcome.transcript, "hello ada")
assert pegboard.words("Round 2!") == ["round", "2"]

class OwnBoard(pegboard.Board):
    title = "My board"
    def controls(self):
        return [[self.button("Go", self.begin), self.dropdown("", SIDES), self.text_field("", "")]]
    def draw(self):
        return "a picture", "a transcript"

with shows("My board", "a picture", "a transcript"):
    OwnBoard().show()
with shows("Play greet", "Name?"):
    pegboard.text_board("greet")
with shows("Watch halve", "Step 1 of"):
    pegboard.watch("halve", 4)
with shows("no table for these choices"):
    pegboard.find_the_bug("halve", number=[2, 4])
with shows("Oh dear", "It broke.", "Mend it."):
    pegboard.report("Oh dear", pegboard.Failure("It broke.", "Mend it."))
with shows("mean 1.500"):
    pegboard.histograms("Turns", dict(mine={{1: 1, 2: 1}}), "turns", "")
with shows("hint 1 of"):
    pegboard.hint(next(iter(pegboard.OPTIONS["hints"])))
with shows("checks pass"):
    pegboard.progress()
with shows("Pegboard is ready"):
    pegboard.start(globals(), **pegboard.OPTIONS)
pegboard.fold_output()
print({ALL_WORK!r})
'''
