"""The rules of a long game, as its mails give them: in plain text, and with no worked examples.

Every result and digest holds all the rules. In HTML they would soon pass the 100 kB at which Gmail cuts a
mail, and rendering them all each time would make every round dearer than the last.
"""

import jinja2

from rules_engine import Game, Rule

MOST_RULES_IN_FULL = 100


class LongRuleset:
    """A function for the templates of one environment. It gives nothing for a short ruleset."""

    def __init__(self, environment: jinja2.Environment) -> None:
        self._environment = environment
        self._template: jinja2.Template | None = None
        self._written: dict[int, tuple[Rule, str]] = {}

    def __call__(self, game: Game) -> str:
        if len(game.rules) <= MOST_RULES_IN_FULL:
            return ""
        template = self._environment.get_template("mail/_rule.txt")
        if template is not self._template:  # the host has changed it
            self._template, self._written = template, {}
        lines = []
        for heading, rules in self._environment.filters["sections"](game.rules.values()):
            lines.append(f"/* {heading} */\n\n" if heading else "")
            for rule in rules:
                if (written := self._written.get(rule.number)) is None or written[0] is not rule:
                    written = self._written[rule.number] = rule, template.render(rule=rule, game=game)
                lines.append(written[1])
            lines.append("\n")
        return "".join(lines)
