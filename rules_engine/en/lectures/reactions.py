"""Prints when a clause acts, on what condition, and to what effect."""

from functools import partial

from rules_engine.en.lectures import times
from rules_engine.en.lectures import vocabulary as words
from rules_engine.en.lectures.inflection import Form, conjugated, quoted, regular
from rules_engine.en.lectures.phrases import Phrases, listed
from rules_engine.en.words import enumeration
from rules_engine.lectures import shapes
from rules_engine.lectures import tree as t
from rules_engine.lectures.printing import Printing, Wording
from rules_engine.lectures.shapes import conjunction, conjuncts


class Reactions(Phrases, Printing):
    wording = Wording(
        when="when",
        if_="if",
        and_="and",
        or_="or",
        under="under",
        a_message="a message",
        one_by_one=words.ONE_BY_ONE,
        moves=words.MOVES,
        reaching=words.REACHING,
        causes=words.CAUSES,
    )

    def calendar(self, test: t.Condition) -> str:
        return times.calendar(test)

    def trigger(self, trigger: t.Trigger) -> str:
        match trigger:
            case t.AtStage(stage):
                return "in a tie" if stage == "tie" else f"at {words.DEADLINES[stage]}"
            case t.Every():
                return times.every(trigger)
            case t.AfterAdoption(span, "always"):
                return f"every {times.duration(span)} (counting from the adoption of this rule)"
            case t.AfterAdoption(span):
                return f"{times.duration(span)} after the adoption of this rule"
            case t.OnFinding():
                return "on a finding"
        return f"when {self._event(trigger)}"

    def _event(self, trigger: t.Trigger) -> str:
        match trigger:
            case t.Does(act, who):
                return f"{self.players(who, 'a')} {conjugated(self.act(act), 'singular')}"
            case t.Refused(act, cause, by):
                return f"{self.move(act)} is refused{self.cause(cause, by)}"
            case t.Happens(what, who):
                return f"{self.players(who, 'a')} {words.HAPPENINGS[what]}"
            case t.Reaches(test, who):
                return f"{self.players(who, 'a')} {self.reaches(test)} (once per crossing)"
            case t.Silent(span, who):
                return f"{self.players(who, 'a')} has written nothing for {times.duration(span)}"
            case t.Adopted(where) if conjuncts(where)[-1:] == (t.Stands("unanimous"),):
                return f"{self._event(t.Adopted(conjunction(conjuncts(where)[:-1])))} unanimously"
            case t.Adopted(where):
                return f"a proposal{self.qualities(where)} is adopted"
            case t.Defeated(where):
                return f"a proposal{self.qualities(where)} is defeated"
            case t.Rejected(cause, by, where):
                return f"a round{self.qualities(where)} fails{self.cause(cause, by)}"
            case t.RuleChanged(kind, where):
                change = f"is {conjugated(words.KINDS[kind], 'participle')}" if kind else "changes"
                return f"a rule{self.relative(where)} {change}"
        raise ValueError(f"{trigger} is no event")

    def statement(self, condition: t.Condition) -> str:
        match condition:
            case t.About(t.Thing(kind), test):
                return f"{words.THINGS[kind]} {listed(test, self.test)}"
            case t.About(_, test, "none"):
                return f"no player {self.test(test)}"
            case t.About(t.Players() as who, test, quantifier):
                subject = self.players(who, "every" if quantifier == "every" else "a")
                return f"{subject} {listed(test, partial(self.test, form=_form_after(who)))}"
            case t.Compare(quantity, bound, count):
                return self._compared(quantity, bound, "already " * (count == "before"))
            case t.OnDays() | t.InMonths():
                return f"it is {times.calendar(condition).partition(' ')[2]}"
        return f"it is {times.calendar(condition)}"

    def _compared(self, quantity: t.Quantity, bound: t.Bound, already: str) -> str:
        subject = self.quantity(quantity)
        if quantity == t.Measure("number") or not (
            subject.startswith("the number of ") and shapes.is_a_count(bound)
        ):
            return f"{subject} is {already}{self.comparison(bound)}"
        noun = self.noun(quantity)
        if bound == t.Bound("exactly", t.Number(0)) and not already:
            return f"there are no {noun.plural}"
        verb = "is" if (bound.upper or bound.value) == t.Number(1) else "are"
        return f"there {verb} {already}{self.count(bound, noun)}"

    def aim(self, effect: t.Effect) -> str:
        """What a new tag is sent for."""
        match effect:
            case t.Affect(changes, t.Players("this" | "he") as who):
                return f"to {' and '.join(self._change(each, who) for each in changes)}"
            case t.Cancel(what):
                return f"to {words.CANCELLINGS[what][1]}"
        return f"so that {self.effect(effect)}"

    def effect(self, effect: t.Effect) -> str:
        match effect:
            case t.Affect(changes, who):
                form = _form_after(who)
                deeds = " and ".join(conjugated(self._change(change, who), form) for change in changes)
                return f"{self._names(who)} {deeds}"
            case t.Announce(text):
                return f"the referee announces {quoted(text)}"
            case t.FillPot(amount):
                return f"the pot grows by {self.amount(amount)}"
            case t.Postpone(stage, span, direction):
                moved = "put back" if direction == "later" else "brought forward"
                return f"{words.DEADLINES[stage]} is {moved} by {times.duration(span)} (once per round)"
            case t.Cancel(what):
                return words.CANCELLINGS[what][0]
            case t.Strike(rules):
                return self.agreed(rules, "be repealed")
        raise ValueError(f"{effect} cannot be printed")

    def _names(self, who: t.Players) -> str:
        return enumeration(map(self.players, shapes.named_in(who) or [who]))

    def agreed(self, rules: t.Rules, phrase: str) -> str:
        noun = self.rules(rules)
        return f"{noun} {conjugated(phrase, 'plural' if noun.startswith('rules') else 'singular')}"

    def _change(self, change: t.Change, who: t.Players) -> str:
        match change:
            case t.Points("draw", amount):
                deed = "take {amount}" if shapes.is_of_the_pot(amount) else words.PAYMENTS["draw"]
                note = "" if who.role in shapes.SINGLE_ROLES else words.SHARED_POT
                return deed.format(amount=self.paid(amount, who)) + note
            case t.Points(verb, amount, other):
                return words.PAYMENTS[verb].format(
                    amount=self.paid(amount, who), other=other and self._names(other)
                )
            case t.Counts("reset", name):
                return f"lose all their {quoted(name)}"
            case t.Counts(verb, name, amount):
                return f"{verb} {amount} {quoted(name)}"
            case t.Entitle(verb, name):
                return words.ENTITLINGS[verb].format(title=quoted(name))
            case t.Barred(act, span):
                return f"lose the right to {self.act(act)} for {times.duration(span)}"
            case t.Win(how_often):
                return words.WINS[how_often]
        raise ValueError(f"{change} cannot be printed")

    def amount(self, amount: t.Quantity) -> str:
        match amount:
            case t.Number(value):
                return self.money.counted(value)
            case t.Times(factor, counted, per):
                noun = self.noun(counted)
                is_a_unit = per == 1 and getattr(counted, "what", "") not in ("points", "own_open")
                unit = f"per {noun.singular}" if is_a_unit else f"for every {noun.counted(per)}"
                return f"{self.money.counted(factor)} {unit}"
            case t.Fraction(denominator=1, rounding="down") | t.Measure("stated" | "pot"):
                return self.quantity(amount)
            case t.Fraction(rounding=rounding):
                return f"{self.quantity(amount)} (rounded {rounding})"
            case t.Die(sides):
                return f"the roll of a die with {regular('side').counted(sides)}"
            case t.Measure("points", of=None):
                return f"all their {self.currency}"
            case t.Measure("average"):
                return f"{self.quantity(amount)} (rounded down)"
        return f"as many {self.currency} as {self.quantity(amount)}"


def _form_after(who: t.Players) -> Form:
    return "plural" if who.role == "he" or shapes.named_in(who) else "singular"
