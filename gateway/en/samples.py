"""Invented play: a few turns of the classic game, by players who do not exist."""

from gateway.language_parts import SampleMail as Mail

ARTICLES: tuple[str, ...] = ("one",)
REFUSAL = "Refused"
FOOTER = "\n-- \nThe referee of"

PLAYERS = {"Alice": "alice@example.org", "Bob": "bob@example.org", "Carol": "carol@example.org"}

SCRIPT: tuple[Mail, ...] = (
    Mail(0, "Alice", "[Proposal] Enact", "Hello all,\n\nEvery player shall be polite.\n\nAlice"),
    Mail(1, "Alice", "[Vote] 301 yes", "yes"),
    Mail(2, "Carol", "[Proposal] Repeal rule 204", "It is not my turn, but let us try."),
    Mail(3, "Bob", "[Vote] 301 yes", "yes"),
    Mail(4, "Carol", "[Vote] 301 yes", "yes"),
    Mail(6, "Bob", "[Proposal] Transmute rule 105", ""),
    Mail(7, "Bob", "[Vote] 302 yes", "yes"),
    Mail(8, "Alice", "[Vote] 302 no", "no"),
    Mail(9, "Carol", "[Vote] 302 yes", "yes"),
)
LAST_HOUR = 12

SCENARIO = """about = "Say here what this shows."

# The game starts on a Monday at 9:00, with its first rules and these changes. The moves are one classic turn.
[given]
rules.{number} = {text}
scores = {{ Alice = 0, Bob = 0 }}
dice = [4]

[[moves]]
hour = 0
player = "Alice"
writes = "[Proposal] Enact: Every player shall greet the others."

[[moves]]
hour = 1
player = "Alice"
writes = "[Vote] yes"

[[moves]]
hour = 2
player = "Bob"
writes = "[Vote] yes"

# This is what happens without the rule. Change it to what should happen with it.
[expect]
hour = 3
outcomes.1 = "adopted P1"
scores = {{ Alice = 4, Bob = 0 }}
"""
