"""Reads `[Proposal] Amend rule 204`, and the text that goes with it."""

import re

from rules_engine import Game, Invitation, Round, Written

USAGE = (
    "Write one of: [Proposal] Enact, [Proposal] Amend rule 204, [Proposal] Repeal rule 204 or "
    "[Proposal] Transmute rule 105. The text of a new or amended rule goes in the body."
)
_ONE_CHANGE = "A proposal makes one change, to one rule."
_VERBS = {
    "add": r"(?:enact(?:ment)?|add|create)(?: (?:of )?(?:an? |the following |this )?(?:new )?rule)?"
    r"|(?:a )?new rule",
    "modify": r"amend(?:ment)?|modify|change|reword",
    "delete": r"repeal|delete|remove|abolish",
    "transmute": r"transmute|transmutation",
}
_CHANGE = re.compile(
    r"(?:(?:proposal )?#?[0-9]{1,9}[ :.,–—-]+)?(?:i (?:propose|move) (?:to|that we) |(?:proposal )?to )?"
    + "(?:{})\\b".format("|".join(f"(?P<{kind}>{verbs})" for kind, verbs in _VERBS.items())),
    re.IGNORECASE,
)
_RULE = re.compile(
    r"[ :]*(?:(?:of|to) )?(?:the )?(?:(?:im)?mutable )?(?:rule ?|r ?)?(?:no\.? ?|number |#)?([0-9]{1,9})\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r" ?(?:to (?:read|say)(?: as follows)?|as follows)\b", re.IGNORECASE)
_NEW_STATUS = re.compile(
    r" ?(?:from (?:im)?mutable )?(?:in)?to (?:an? )?(im)?mutable(?: rule| one)?", re.IGNORECASE
)
_MORE = re.compile(
    r"(?:and|or|&|,|/|to|-) ?(?:rule )?[0-9]{1,9}\b|(?:and|then|or) (?:enact|amend|repeal|transmute)\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'["“]([^"“”]+)["”]\.?')


def read_proposal(written: Written, game: Game) -> Invitation:
    """The change is named in the subject, or else on the first line. A subject may end in a title."""
    return _proposal(written.player, written.subject.strip(), written.body.strip(), game)


def names_a_change(heading: str) -> bool:
    return bool(_CHANGE.match(heading.strip()))


def read_correction(written: Written, proposal: Round, game: Game) -> Invitation:
    """A new text for the same change, unless the mail names another change."""
    if names_a_change(written.subject) or _opening_of(written.body.strip())[0]:
        return read_proposal(written, game)
    if proposal.kind not in ("add", "modify"):
        doubt = (
            "Your proposal has no text. Name the change that you want, as in [Correction] Repeal rule 204."
        )
        return Invitation(written.player, None, doubt=doubt)
    heading = "Enact" if proposal.kind == "add" else f"Amend rule {proposal.rule}"
    return _proposal(written.player, heading, written.body.strip(), game)


def _proposal(player: str, subject: str, body: str, game: Game) -> Invitation:
    heading = subject
    if not _CHANGE.match(heading):
        heading, _, body = body.partition("\n")
    if (change := _CHANGE.match(heading)) is None:
        return Invitation(player, None, doubt=f"It is not clear what you propose. {USAGE}")
    kind, rest, rule = change.lastgroup, heading[change.end() :], None
    if kind != "add":
        if (named := _RULE.match(rest)) is None:
            return Invitation(player, kind, doubt=f"Which rule? {USAGE}")
        rule, rest = int(named[1]), rest[named.end() :]
    if doubt := _doubt(kind, rule, rest, game):
        return Invitation(player, kind, rule=rule, doubt=doubt)
    repeated, body = _opening_of(body)
    if repeated not in (None, (kind, rule), (kind, None)):
        return Invitation(player, kind, rule=rule, doubt=_ONE_CHANGE)
    if kind not in ("add", "modify"):
        return Invitation(player, kind, rule=rule)
    rest = _LEAD_IN.sub("", rest, count=1) if _LEAD_IN.match(rest) else rest
    after_colon = rest.strip()[1:].strip() if rest.strip().startswith(":") else ""
    # On the body's first line, what follows the colon starts the text. In a subject it may be a mere title.
    is_in_subject = heading == subject
    text = (body or after_colon) if is_in_subject else f"{after_colon}\n{body}"
    text = re.sub(rf"(?i)^\s*(?:rule )?{rule} ?[.:] ", "", text).strip()
    quoted = _QUOTED.fullmatch(text)
    return Invitation(player, kind, rule=rule, text=quoted[1].strip() if quoted else text)


def _doubt(kind: str | None, rule: int | None, rest: str, game: Game) -> str | None:
    if rule is not None and _MORE.match(rest.strip()):
        return _ONE_CHANGE
    status, target = _NEW_STATUS.match(rest), game.rules.get(rule or 0)
    if (
        kind == "transmute"
        and status
        and target
        and bool(status[1]) == bool(target.attributes.get("immutable"))
    ):
        return f"Rule {rule} is already {'immutable' if status[1] else 'mutable'}."
    return None


def _opening_of(body: str) -> tuple[tuple[str | None, int | None] | None, str]:
    """The change that a body opens with, on a line of its own or before a colon, and the rest of it."""
    opening, *more = re.split(r"[:\n]", body, maxsplit=1)
    if (change := _CHANGE.match(opening)) is None:
        return None, body
    rest = opening[change.end() :]
    named = None if change.lastgroup == "add" else _RULE.match(rest)
    if _LEAD_IN.sub("", rest[named.end() :] if named else rest).strip(" ."):
        return None, body
    return (change.lastgroup, int(named[1]) if named else None), "".join(more).strip()
