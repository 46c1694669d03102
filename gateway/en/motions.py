"""Motions and what players hold, as English sentences."""

from gateway.en.phrases import amount, citation, day, when
from gateway.prose.facts import counters, latest_victories
from gateway.prose.values import number
from rules_engine import Ban, Debate, Game
from rules_engine.en.words import enumeration, plural

_NOUNS = {"lecture": "reading", "finding": "finding"}
_BARRED = {
    "invite": "open a round",
    "propose": "make a proposal",
    "vote": "vote",
    "lecture": "propose a reading",
    "finding": "make a finding",
    "back": "support a motion",
    "object": "object to a motion",
}
_OUTCOMES = {
    "open": "is under discussion",
    "passed": "is adopted",
    "unbacked": "fails for want of support",
    "opposed": "is rejected",
    "lapsed": "lapses",
    "void": "is annulled by the host",
}


def motion_title(debate: Debate) -> str:
    what = "a reading for" if debate.kind == "lecture" else "a finding under"
    return f"M{debate.number}, by {debate.player}: {what} rule {debate.rule}"


def motion_outcome(debate: Debate) -> str:
    """Goes after a colon, or takes a capital."""
    return f"{_NOUNS[debate.kind]} M{debate.number} {_OUTCOMES[debate.outcome]}"


def motion_grounds(debate: Debate) -> str:
    """Why it ended so, and what its author can still do."""
    if debate.outcome == "passed" and debate.decided and debate.decided < debate.closes:
        return "It takes effect at once, since it costs only those who made or supported it."
    if debate.outcome == "opposed" and debate.kind == "finding":
        sides = f"{plural(len(debate.backers), 'supporter')} and {plural(len(debate.objectors), 'objector')}"
        return f"It needed more supporters than objectors, and has {sides}. Nothing changes."
    return {
        "unbacked": "No other player supported it in time. Nothing changes.",
        "opposed": f"One objection stops a reading. To settle it, put rule {debate.rule} itself to a vote.",
        "lapsed": f"Meanwhile, rule {debate.rule} has changed, or the referee has learnt to apply it.",
    }.get(debate.outcome, "")


def motion_terms(debate: Debate, game: Game) -> str:
    needs = "nobody objects" if debate.kind == "lecture" else "it has more supporters than objectors"
    return (
        f"It will be adopted on {when(debate.closes, game.zone)} if another player supports it and {needs}."
    )


def stances(debate: Debate) -> str:
    sides = {"Supported by": debate.backers, "Opposed by": debate.objectors}
    return " ".join(f"{side} {enumeration(names)}." for side, names in sides.items() if names)


def victories(game: Game) -> list[str]:
    return [
        f"{enumeration(names)} won the game on {day(win.time, game.zone, year=True)}"
        f"{citation([] if win.rule is None else [win.rule])}."
        for win, names in latest_victories(game)
    ]


def tell_ban(ban: Ban, game: Game) -> str:
    barred = f"write [{ban.tag}]" if ban.tag else _BARRED.get(ban.move, "play")
    return f"{ban.player} may not {barred} until {when(ban.until, game.zone)}"


def holdings(game: Game) -> list[str]:
    """Titles, the pot, counters and bans."""
    return [
        *(f"Title “{title}”: {enumeration(holders)}." for title, holders in game.titles.items()),
        *([f"Pot: {amount(game.pot, game.currency)}."] if game.pot else []),
        *(
            f"Counter “{name}”: {enumeration(f'{number(n)} for {player}' for player, n in counts)}."
            for name, counts in counters(game).items()
        ),
        *(f"{tell_ban(ban, game)}{citation(ban.because)}." for ban in game.bans),
    ]
