"""Prints a clause as the English that players vote on: ties, rounding and the hour are spelt out."""

from rules_engine.en.lectures import times
from rules_engine.en.lectures import vocabulary as words
from rules_engine.en.lectures.inflection import finished, quoted
from rules_engine.en.lectures.phrases import counted
from rules_engine.en.lectures.reactions import Reactions
from rules_engine.lectures import tree as t
from rules_engine.lectures.pronouns import is_about_a_move, is_about_an_invitation, with_pronouns
from rules_engine.lectures.shapes import CALENDAR


class Printer(Reactions):
    def sentence(self, clause: t.Clause) -> str:
        spoken = with_pronouns(clause)
        if isinstance(spoken, t.When):
            text = self.reaction(spoken)
        elif (
            isinstance(spoken, t.Block) and spoken.unless and not (spoken.condition or _is_of_a_round(clause))
        ):
            only_if = self.condition(spoken.unless.condition)
            return finished(f"a proposal{self.qualities(spoken.where)} is adopted only {only_if}")
        elif isinstance(spoken.condition, CALENDAR) and not isinstance(spoken, t.Adopt):
            text = f"{times.calendar(spoken.condition)}, {self._standing(spoken, clause)}"
        else:
            condition = self.condition(spoken.condition) if spoken.condition else ""
            text = f"{self._standing(spoken, clause)} {condition}"
        return finished(text.strip() + self._exception(spoken.unless))

    def _exception(self, unless: t.Unless | None) -> str:
        if unless is None:
            return ""
        if isinstance(unless.condition, CALENDAR):
            return f", except {times.calendar(unless.condition)}"
        if isinstance(unless.condition, t.All | t.Either):
            return f", except {self.condition(unless.condition)}"
        return f", unless {self.condition(unless.condition).removeprefix('if ')}"

    def _standing(self, clause: t.Clause, original: t.Clause) -> str:
        """`original` is the clause without its pronouns."""
        match clause:
            case t.Forbid(act) if is_about_a_move(original):
                return f"{self.move(act)} is refused"
            case t.Forbid(act, who, limit, period):
                return f"{self.players(who, 'a')} cannot {self._deed(act, limit, period, 'more than ')}"
            case t.Only(who, act):
                return f"only {self.players(who, 'a')} may {self.act(act)}"
            case t.Permit(act, who, despite, limit, period):
                start = f"despite {self.rules(despite)}, " if despite else ""
                return f"{start}{self.players(who, 'a')} may {self._deed(act, limit, period)}"
            case t.Exempt(rules, who):
                whom = f" to {self.players(who, 'a')}" if who else ""
                return f"{self.agreed(rules, 'do not apply')}{whom} (no refusal, gain or loss)"
            case t.Block(where) if _is_of_a_round(original):
                return f"a round{self.of_the_round(where)} fails"
            case t.Block(where):
                return f"a proposal{self.qualities(where)} is not adopted"
            case t.Adopt(where):
                return f"a proposal{self.qualities(where)} is adopted"
            case t.Criterion(where):
                return f"a rule{self.relative(where)} is repealed (if its number is higher than this rule's)"
            case t.Protect(rules, against):
                return f"{self.rules(rules)} {words.PROTECTIONS[against]}"
            case t.Weigh():
                return f"{self._weight(clause)} (as things stand at the count)"
            case t.Exclude(who):
                return f"{self.players(who, 'a')} does not count as an eligible voter"
            case t.Approve(who):
                return f"{self.players(who, 'a')} may vote for several proposals (each gets their whole vote)"
            case t.Secrecy():
                return "votes are secret until the count"
            case t.TieBreak(by, who):
                outcome = (
                    f"the vote of {self.players(who)} decides" if who else f"{words.TIE_WINNERS[by]} wins"
                )
                return f"in a tie, {outcome}"
            case t.Schedule(stage, span):
                return words.SCHEDULES[stage].format(times.duration(span))
            case t.Scale():
                return self._scale(clause)
            case t.Cap(side, limit, who):
                relation = "more" if side == "most" else "fewer"
                return f"{self.players(who, 'a')} cannot have {relation} than {self.money.counted(limit)}"
            case t.Bestow(name, who):
                return f"the title {quoted(name)} belongs to {self.players(who)}"
            case t.Command():
                return self._command(clause)
        raise ValueError(f"{clause} cannot be printed")

    def _deed(self, act: t.Act, limit: int | None, period: t.Period | None, relation: str = "") -> str:
        if limit is None or period is None:
            return self.act(act)
        deed = self.repeated(act, lambda noun: relation + counted(noun, limit))
        return f"{deed.replace('open', 'have', 1) if period.kind == 'open' else deed} {times.per(period)}"

    def _weight(self, clause: t.Weigh) -> str:
        who = self.players(clause.who, "a")
        match clause.how, clause.weight:
            case "plus", t.Times(factor, measure, per):
                each = self.noun(measure).counted(per)
                return f"{who} has {factor} extra {words.VOTE.after(factor)} for every {each}"
            case "plus", t.Number(figure):
                return f"{who} has {figure} extra {words.VOTE.after(figure)}"
            case "set", t.Number(figure):
                return f"the vote of {who} counts as {words.VOTE.counted(figure)}"
            case _, t.Number(figure):
                return f"the vote of {who} {words.WEIGHTS.get(figure, f'counts {times.how_often(figure)}')}"
        raise ValueError(f"{clause} cannot be printed")

    def _scale(self, clause: t.Scale) -> str:
        noun = f"{clause.what} under {self.rules(clause.rules)}" if clause.rules else clause.what
        if clause.who:
            noun = f"the {noun} {'for' if clause.rules else 'of'} {self.players(clause.who, 'a')}"
        scaled = (clause.how == "times" and words.MULTIPLIED.get(clause.figure)) or words.SCALES[clause.how]
        return f"{noun} are {scaled.format(figure=clause.figure, sum=self.money.counted(clause.figure))}"

    def _command(self, clause: t.Command) -> str:
        quota = f"{times.how_often(clause.limit or 0)} {times.per(clause.period)}, " if clause.period else ""
        price = f", at a cost of {self.money.counted(clause.price.amount)}," if clause.price else ""
        aims = " and ".join(map(self.aim, clause.effects))
        return f"{quota}{self.players(clause.who, 'a')} may send [{clause.tag}]{price} {aims}".strip()


def _is_of_a_round(clause: t.Clause) -> bool:
    """English players speak of the proposal, unless the clause itself names the round."""
    return is_about_an_invitation(clause) and t.Thing("invitation") in t.walk(clause)
