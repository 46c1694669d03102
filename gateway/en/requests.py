"""The English of what players ask the referee in private: tags, preferences, and a plain yes."""

import re
from collections.abc import Mapping
from functools import lru_cache

from gateway.en.dates import day_in as day_in
from gateway.en.moves.vocabulary import TRIAL
from gateway.prose.requests import MAIL_AS_USUAL, YesReader, is_a_name
from gateway.reading import RequestName
from rules_engine import key
from rules_engine.patterns import lazy_pattern
from rules_engine.text import tidy

TAGS: Mapping[RequestName, str] = {
    "help": "Help",
    "rules": "Rules",
    "scores": "Scores",
    "status": "Status",
    "join": "Join",
    "leave": "Leave",
    "preferences": "Preferences",
    "address": "Address",
    "host": "Host",
}
RESERVED_TAGS: tuple[str, ...] = (*TAGS.values(), "Vote", TRIAL)
COURTESIES = frozenset(["hello", "hi", "hey", "please", "thanks", "thank", "regards", "cheers"])

says_yes = YesReader(
    COURTESIES,
    yes=lazy_pattern(
        r"(?:yes|yep|yeah|yup|ok|okay|sure|of course|certainly|absolutely|(?:i )?confirm(?:ed)?"
        r"|(?:it|that) (?:s|is|was) (?:me|mine)) "
    ),
    no_trouble=lazy_pattern(r"\bno (?:problem|worries) "),
    reservation=lazy_pattern(
        r"\b(?:no|not|t|nope|but|if|unless|except|never|nothing|wrong|rather|maybe|perhaps|cancel\w*|mistake"
        r"|error|away|out of) "
    ),
    no_banner=lazy_pattern(r"\b(?:no|nope|i|me|my|away|out of|subject|your name|simply reply) "),
).says_yes

# The subjects of the referee's private mails. Each runs to a tag or to the end.
_PRIVATE_TITLE = lazy_pattern(
    r"(?:(?P<voted>(?:Received|Refused): your vote)|(?P<answer>Not passed on: your)"
    r"|(?:Received|Refused|Trial|Not counted|Waiting|To confirm): your"
    r"|Trial: (?:no move|not possible|the referee)"
    r"|State of the game on|Scores on \w+ \d|Your preferences|Your personal address|How to play$"
    r"|Welcome to the game|A word from the referee|Your mail is suspended|You can play from this"
    r"|You have left the game|Your request to join is|This request has expired|Still to be confirmed"
    r"|How to write a reading|Readings for (?:rule \d|P\d|which)|Your player name|Your pause"
    r"|Your playing address|All about rule \d|Your message to the host|You no longer play"
    r"|This address is not subscribed)[^\[]*"
)
_WITHOUT = r"\b(?:no|without|stop|nor)(?: more)?(?: \w+ (?:or|and))?"
# The levels come first, so that "essentials, with reminders" means both.
_PREFERENCES = {
    r"\beverything": MAIL_AS_USUAL | {"receipts": True, "every_vote": True},
    r"\b(?:normal|usual|default)": MAIL_AS_USUAL | {"receipts": True},
    r"\bessential": MAIL_AS_USUAL | {"reminders": False, "essentials_only": True},
    r"\bdigest only|\bonly (?:the )?digest": {"digest_only": True, "essentials_only": False},
    r"\bwith(?: \w+ and)? reminder|\breminders on\b": {"reminders": True},
    r"\bwith(?: \w+ and)? receipt|\breceipts on\b": {"receipts": True},
    rf"{_WITHOUT} reminder|\breminders off\b": {"reminders": False},
    rf"{_WITHOUT} receipt|\breceipts off\b": {"receipts": False},
}
_BEFORE_A_NAME = lazy_pattern(r"^(?:(?:please )?call me|my (?:new )?name(?: is|:)|i am|i'm) ", re.IGNORECASE)
_NO_NAME = lazy_pattern(
    r"\b(?:p ?[0-9]+|vote|proposal|round|rule|host|referee|i|my|name|not)\b"
    r"|^(?:blank|abstain|for|against|yes|no|aye|nay|mine|[0-9]+)$"
)


@lru_cache(maxsize=256)  # the mails of a thread share their subject
def private_title(subject: str) -> tuple[str, str | None]:
    found = _PRIVATE_TITLE.search(" ".join(subject.split()))
    return (found[0].strip(), found.lastgroup or "private") if found else ("", None)


def preferences_in(text: str) -> dict[str, bool]:
    chosen: dict[str, bool] = {}
    for pattern, fields in _PREFERENCES.items():
        chosen |= fields if re.search(pattern, _said(text)) else {}
    return chosen


def asks_for_lessons(text: str) -> bool:
    return bool(re.search(r"\b(?:reading|finding)s?\b", _said(text)))


def asks_to_renew(text: str) -> bool:
    return bool(re.search(r"\b(?:renew|renewal|new|change|replace)\b", _said(text)))


def asks_to_forget(text: str) -> bool:
    return bool(re.search(r"\b(?:forget|remove|delete|drop)\b", _said(text)))


def name_in(text: str) -> str:
    name = _BEFORE_A_NAME.sub("", tidy(text)).strip('“”" !').removesuffix(".").strip('”" ')
    is_other = _NO_NAME.search(_said(name)) or COURTESIES.intersection(key(name))
    return name if is_a_name(name) and not is_other else ""


def rule_in(text: str) -> int | None:
    found = re.fullmatch(r"(?:rule )?(?:no |number )?([0-9]{1,9})", _said(text))
    return int(found[1]) if found else None


def ends_a_pause(text: str) -> bool:
    return bool(
        re.fullmatch(r"(?:end|stop|cancel)(?: (?:the |my )?pause)?|over|resume|i (?:a?m )back", _said(text))
    )


def _said(text: str) -> str:
    return " ".join(word for word in key(text) if word not in COURTESIES)
