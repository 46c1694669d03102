"""Writes the first draft of a plugin and of its scenario, from a rule or from an open Proposition."""

import ast
import json
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from gateway.errors import InputError
from gateway.language import Language, language_of
from rules_engine import Game, key
from rules_engine.plugin import Plugin
from rules_engine.text import TOKEN, spelling

DRAFTS_FOLDER = "drafts"

_PLUGIN = '''"""Say here, in a line, how this code reads the rule."""

from collections.abc import Iterator

from rules_engine import Adoption, Event, Game, Rule, hookimpl

# {slots}
WORDING = (
{wording}
)
{replaces}

# Hooks: read, adjust, allow, forbid, react, schedule. The annotation of `event` says when one is called.
@hookimpl
def react(event: Adoption, game: Game, rule: Rule) -> Iterator[Event]:
    raise NotImplementedError("write the rule here")
'''


@dataclass(frozen=True)
class Target:
    number: int
    text: str
    language: Language
    # The plugin that already knows this very wording.
    coded_by: str | None = None
    # The plugin that runs the rule, or would go on running it, with an older wording.
    older_code: str | None = None
    has_lecture: bool = False
    lecture_comes_first: bool = False


def find_target(game: Game, name: str) -> Target:
    language = language_of(game)
    alone = {str(game.number_shown(each.number)) for each in game.under_way if each.is_one_proposal}
    if name.removeprefix("#") in alone and (name.startswith("#") or int(name) not in game.rules):
        name += "/P1"
    if re.fullmatch(r"[0-9]{1,9}", name):
        if (rule := game.rules.get(int(name))) is None:
            raise InputError(f"There is no rule {name} in force.")
        plugin, is_exact = (rule.binding.plugin, rule.binding.exact) if rule.binding else (None, False)
        coded_by, older_code = (plugin, None) if is_exact else (None, plugin)
        lecture = (rule.running_lecture is not None, rule.lecture_comes_first)
        return Target(_first_number(rule.number, game), rule.text, language, coded_by, older_code, *lecture)
    found = re.fullmatch(r"#?([0-9]{1,9})[/: ]?P([0-9]{1,9})", name, re.IGNORECASE)
    if found is None:
        raise InputError(
            language.terms("Name a rule by its number, or a Proposition like 3/P2") + f"; not {name!r}."
        )
    held = game.invitation(game.number_meant(int(found[1])))
    proposition = held.proposition(int(found[2])) if held else None
    if held is None or proposition is None or held.kind not in ("add", "modify"):
        raise InputError(
            language.terms(f"{name} is no Proposition to add or reword a rule. See `nomic plugin list`.")
        )
    lecture = (bool(proposition.lecture), bool(proposition.lecture) and not proposition.is_own_lecture)
    if held.rule is None:
        return Target(game.next_rule, proposition.text, language, None, None, *lecture)
    old = game.rules.get(held.rule)
    older_code = old.binding.plugin if old and old.binding else None
    return Target(_first_number(held.rule, game), proposition.text, language, None, older_code, *lecture)


def _first_number(rule: int, game: Game) -> int:
    """A scenario starts from the game's first rules, where a later number would add a second rule."""
    earlier = {new: old for old, new in game.renumbered.items()}
    while rule in earlier:
        rule = earlier.pop(rule)
    return rule


def with_wording(old: Plugin, code: bytes, target: Target, is_a_drop_in: bool) -> str:
    """The old plugin's source, with one more wording. Its slots go to the new figures, in order."""
    slots = re.findall(r"\{(\w+)\}", old.wordings[-1].text)
    # An article is taken for a figure only if the slots need it.
    fitting = (_with_slots(target, slots, articles) for articles in (False, True))
    wording = next((wording for wording, figures in fitting if len(figures) == len(slots)), None)
    lines = [f"    {_literal(each.text)}," for each in old.wordings]
    if slots and wording is None:
        lines.append(f"    # Put back these slots: {', '.join(slots)}")
    lines.append(f"    {_literal(wording or re.sub('[{}]', ' ', target.text))},")
    declaration = "\n".join(["WORDING = [", *lines, "]"])
    if not is_a_drop_in:
        declaration += f"\nREPLACES = {_literal(old.name)}"
    source = decode_source(code).split("\n")
    for node in ast.parse(code).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "WORDING":
            return "\n".join([*source[: node.lineno - 1], declaration, *source[node.end_lineno :]])
    return "\n".join([*source, declaration, ""])


def write_drafts(folder: Path, target: Target, name: str | None, source: str = "") -> tuple[Path, Path]:
    """Writes to drafts/, since an unfinished plugin in plugins/ would run."""
    name = (
        name
        or "_".join([word for word in key(target.text) if word.isascii() and word.isalpha()][:5])
        or "rule"
    )
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,80}", name):
        raise InputError(f"--name should be letters, digits and _, starting with a letter; not {name!r}.")
    plugin, scenario = (folder / DRAFTS_FOLDER / f"{name}{suffix}" for suffix in (".py", ".toml"))
    for path in (plugin, scenario):
        if path.exists():
            raise InputError(f"{path}: is already there. Give another --name.")
    wording, figures = _with_slots(target)
    slots = ", ".join(f'rule["{slot}"] is {value}' for slot, value in figures.items())
    # Players wrote this text: it enters the files as string literals only.
    lines = textwrap.wrap(wording, 96, drop_whitespace=False, break_on_hyphens=False, break_long_words=False)
    plugin.parent.mkdir(exist_ok=True)
    source = source or _PLUGIN.format(
        slots=f"Today, {slots}. Rename the slots at will." if slots else "A figure can be a {slot}.",
        wording="\n".join(f"    {_literal(line)}" for line in lines),
        replaces=f"REPLACES = {_literal(target.coded_by)}\n" if target.coded_by else "",
    )
    plugin.write_text(source, "utf-8")
    sample = target.language.samples.SCENARIO
    scenario.write_text(sample.format(number=target.number, text=_literal(target.text)), "utf-8")
    return plugin, scenario


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _with_slots(
    target: Target, names: Sequence[str] = (), with_articles: bool = False
) -> tuple[str, dict[str, int]]:
    """Each figure becomes a slot. Past the given `names`, it is named after the next word."""
    text = re.sub(r"[{}]", " ", target.text)
    articles = () if with_articles else target.language.samples.ARTICLES
    words = list(TOKEN.finditer(text))
    tokens = ["".join(spelling(word[0])) for word in words]
    figures: dict[str, int] = {}
    wording, copied, at = "", 0, 0
    while at < len(tokens):
        value, end = next(target.language.numbers_at(tokens, at), (None, at + 1))
        if value is not None and " ".join(tokens[at:end]) not in articles:
            following = "".join(key(" ".join(tokens[end : end + 1])))
            slot = following if re.fullmatch("[a-z]{4,}", following) else "figure"
            slot = names[len(figures)] if len(figures) < len(names) else slot
            slot += str(len(figures) + 1) * (slot in figures)
            figures[slot] = value
            wording, copied = f"{wording}{text[copied : words[at].start()]}{{{slot}}}", words[end - 1].end()
        at = end
    return wording + text[copied:], figures
