"""Prints when a clause acts, on what condition, and to what effect."""

from rules_engine.fr.lectures import times
from rules_engine.fr.lectures import vocabulary as words
from rules_engine.fr.lectures.inflection import Form, conjugated, quoted, regular, without_article
from rules_engine.fr.lectures.phrases import Phrases, listed
from rules_engine.fr.words import enumeration
from rules_engine.lectures import shapes
from rules_engine.lectures import tree as t
from rules_engine.lectures.printing import Printing, Wording
from rules_engine.lectures.shapes import conjunction, conjuncts, is_a_count


class Reactions(Phrases, Printing):
    wording = Wording(
        when="quand",
        if_="si",
        and_="et",
        or_="ou",
        under="par",
        a_message="un message",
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
                return "en cas d'égalité" if stage == "tie" else f"à {words.DEADLINES[stage]}"
            case t.Every():
                return times.every(trigger)
            case t.AfterAdoption(span, "always"):
                every = "tous" if span.unit in ("day", "month") else "toutes"
                return f"{every} les {times.duration(span)} (à compter de l'adoption de cette règle)"
            case t.AfterAdoption(span):
                return f"{times.duration(span)} après l'adoption de cette règle"
            case t.OnFinding():
                return "sur constat"
        return f"quand {self._event(trigger)}"

    def _event(self, trigger: t.Trigger) -> str:
        match trigger:
            case t.Does(act, who):
                return f"{self.players(who, 'un')} {self.act(act)}"
            case t.Refused(act, cause, by):
                move = self.move(act)
                return f"{move} est refusé{'e' if move.startswith('une') else ''}{self.cause(cause, by)}"
            case t.Happens(what, who):
                return f"{self.players(who, 'un')} {words.HAPPENINGS[what]}"
            case t.Reaches(test, who):
                return f"{self.players(who, 'un')} {self.reaches(test)} (une fois à chaque passage)"
            case t.Silent(span, who):
                return f"{self.players(who, 'un')} n'a rien écrit depuis {times.duration(span)}"
            case t.Adopted(where) if conjuncts(where)[-1:] == (t.Stands("unanimous"),):
                return f"{self._event(t.Adopted(conjunction(conjuncts(where)[:-1])))} à l'unanimité"
            case t.Adopted(where):
                return f"une Proposition{self.qualities(where)} est adoptée"
            case t.Rejected(cause, by, where):
                return f"une Invitation{self.qualities(where)} est rejetée{self.cause(cause, by)}"
            case t.RuleChanged(kind, where):
                return f"une règle{self.relative(where)} {words.RULE_CHANGES[kind]}"
        raise ValueError(f"{trigger} is no event")

    def statement(self, condition: t.Condition) -> str:
        match condition:
            case t.About(t.Thing(kind), test):
                return f"{words.THINGS[kind]} {listed(test, self.test)}"
            case t.About(_, test, "none"):
                return f"aucun joueur ne {self.test(test)}"
            case t.About(t.Players() as who, test, quantifier):
                subject = self.players(who, "chaque" if quantifier == "every" else "un")
                return f"{subject} {listed(test, self.test)}"
            case t.Compare(quantity, bound, count):
                return self._compared(quantity, bound, "déjà " if count == "before" else "")
        verb = "il est" if isinstance(condition, t.AtHours | t.Elapsed) else "nous sommes"
        return f"{verb} {times.calendar(condition)}"

    def _compared(self, quantity: t.Quantity, bound: t.Bound, already: str) -> str:
        subject = self.quantity(quantity)
        if not (subject.startswith("le nombre de ") and is_a_count(bound)):
            return f"{subject} est {already}{self.comparison(bound, subject.startswith('la '))}"
        noun = self.noun(quantity)
        if bound == t.Bound("exactly", t.Number(0)) and not already:
            return f"il n'y a {'aucune' if noun.one == 'une' else 'aucun'} {noun.singular}"
        return f"il y a {already}{self.count(bound, noun)}"

    def aims(self, effects: tuple[t.Effect, ...]) -> str:
        """What follows « pour »: infinitives while there are some, then « que » and the subjunctive."""
        aims: list[str] = []
        for effect in effects:
            is_a_wish = bool(aims) and aims[-1].startswith("que ")
            aims.append((not is_a_wish and self._aim(effect)) or f"que {self.effect(effect, 'subjunctive')}")
        return " et ".join(aims)

    def _aim(self, effect: t.Effect) -> str | None:
        match effect:
            case t.Affect(changes, t.Players("this" | "he") as who):
                return " et ".join(conjugated(self._change(each, who), "infinitive") for each in changes)
            case t.Cancel(what):
                return words.CANCELLINGS[what][1]
        return None

    def effect(self, effect: t.Effect, form: Form | None = None) -> str:
        is_, are = ("soit", "soient") if form else ("est", "sont")
        match effect:
            case t.Affect(changes, who):
                names = self._names(who)
                deeds = [self._change(change, who) for change in changes]
                if form := form or ("plural" if names else None):
                    deeds = [conjugated(deed, form) for deed in deeds]
                subject = names if names and form == "plural" else self.players(who)
                return f"{subject} {' et '.join(deeds)}"
            case t.Announce(text):
                return f"l'arbitre annonce {quoted(text)}"
            case t.FillPot(amount):
                return f"la cagnotte augmente de {self.amount(amount)}"
            case t.Postpone(stage, span, direction):
                moved = "repoussé" if direction == "later" else "avancé"
                verb = f"{is_} {moved}{'' if stage == 'decision' else 'e'}"
                return f"{words.DEADLINES[stage]} {verb} de {times.duration(span)} (une fois par Invitation)"
            case t.Cancel(what):
                return words.CANCELLINGS[what][0].format(est=is_)
            case t.Strike(rules):
                return self.agreed(rules, f"{is_} supprimée", f"{are} supprimées")
        raise ValueError(f"{effect} cannot be printed")

    def _names(self, who: t.Players) -> str | None:
        """« Hugo et Jogo », if these players are no more than that."""
        return enumeration(map(self.players, shapes.named_in(who))) or None

    def agreed(self, rules: t.Rules, singular: str, several: str) -> str:
        noun = self.rules(rules)
        return f"{noun} {several if noun.startswith('les') else singular}"

    def _change(self, change: t.Change, who: t.Players) -> str:
        match change:
            case t.Points("draw", amount):
                deed = "prend {amount}" if shapes.is_of_the_pot(amount) else words.PAYMENTS["draw"]
                note = "" if who.role in shapes.SINGLE_ROLES else words.SHARED_POT
                return deed.format(amount=self.paid(amount, who)) + note
            case t.Points(verb, amount, other):
                other_name = other and (self._names(other) or self.players(other))
                return words.PAYMENTS[verb].format(amount=self.paid(amount, who), other=other_name)
            case t.Counts("reset", name):
                return f"perd tous ses {quoted(name)}"
            case t.Counts(verb, name, amount):
                return f"{'reçoit' if verb == 'gain' else 'perd'} {amount} {quoted(name)}"
            case t.Entitle(verb, name):
                return words.ENTITLINGS[verb].format(title=quoted(name))
            case t.Barred(act, span):
                deed = conjugated(without_article(self.act(act)), "infinitive")
                return f"ne peut plus {deed} pendant {times.duration(span)}"
            case t.Win(how_often):
                return words.WINS[how_often]
        raise ValueError(f"{change} cannot be printed")

    def amount(self, amount: t.Quantity) -> str:
        match amount:
            case t.Number(value):
                return f"{value} {self.currency}"
            case t.Times(factor, counted, per):
                noun = self.noun(counted)
                is_a_unit = per == 1 and getattr(counted, "what", "") not in ("points", "own_open")
                unit = noun.singular if is_a_unit else f"tranche de {noun.counted(per)}"
                return f"{factor} {self.currency} par {unit}"
            case t.Fraction(denominator=1, rounding="down") | t.Measure("stated" | "pot"):
                return self.quantity(amount)
            case t.Fraction(rounding=rounding):
                return f"{self.quantity(amount)} (arrondi vers le {'bas' if rounding == 'down' else 'haut'})"
            case t.Die(sides):
                return f"le résultat d'un dé à {regular('une', 'face').counted(sides)}"
            case t.Measure("points", of=None):
                return f"tous ses {self.currency}"
            case t.Measure("average"):
                return f"{self.quantity(amount)} (arrondie vers le bas)"
        return f"autant de {self.currency} que {self.quantity(amount)}"
