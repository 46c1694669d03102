"""Prints a clause as the French that players vote on: ties, rounding and the hour are spelt out."""

from rules_engine.fr.lectures import times
from rules_engine.fr.lectures import vocabulary as words
from rules_engine.fr.lectures.inflection import conjugated, finished, quoted, without_article
from rules_engine.fr.lectures.reactions import Reactions
from rules_engine.lectures import tree as t
from rules_engine.lectures.pronouns import is_about_a_move, is_about_an_invitation, with_pronouns
from rules_engine.lectures.shapes import CALENDAR


class Printer(Reactions):
    def sentence(self, clause: t.Clause) -> str:
        spoken = with_pronouns(clause)
        condition = self._guard(spoken.condition)
        exception = self._guard(spoken.unless.condition) if spoken.unless else ""
        if isinstance(spoken, t.When):
            text = self.reaction(spoken)
        elif (
            isinstance(spoken, t.Block)
            and spoken.unless
            and not (condition or is_about_an_invitation(clause))
        ):
            only_if = self.condition(spoken.unless.condition)
            return finished(f"une Proposition{self.qualities(spoken.where)} n'est adoptée que {only_if}")
        elif isinstance(spoken.condition, CALENDAR):
            text = f"{condition}, {self._standing(spoken, clause)}"
        else:
            text = f"{self._standing(spoken, clause)} {condition}".strip()
        return finished(f"{text}, sauf {exception}" if exception else text)

    def _guard(self, condition: t.Condition | None) -> str:
        if condition is None:
            return ""
        return times.calendar(condition) if isinstance(condition, CALENDAR) else self.condition(condition)

    def _standing(self, clause: t.Clause, original: t.Clause) -> str:
        """`original` is the clause without its pronouns."""
        match clause:
            case t.Forbid(act) if is_about_a_move(original):
                return f"{self.move(act)} est refusée"
            case t.Forbid(act, who, None):
                deed = conjugated(without_article(self.act(act)), "infinitive")
                return f"{self.players(who, 'un')} ne peut pas {deed}"
            case t.Forbid(act, who, limit, period):
                return f"{self.players(who, 'un')} ne peut pas {self._deed(act, limit, period, 'plus de ')}"
            case t.Only(who, act):
                return f"seul {self.players(who, 'un')} peut {self._deed(act)}"
            case t.Permit(act, who, despite, limit, period):
                start = f"par dérogation à {self.rules(despite)}, " if despite else ""
                return f"{start}{self.players(who, 'un')} peut {self._deed(act, limit, period)}"
            case t.Exempt(rules, who):
                verb = self.agreed(rules, "ne s'applique pas", "ne s'appliquent pas")
                whom = f" à {self.players(who, 'un')}" if who else ""
                return f"{verb}{whom} (ni refus, ni gain, ni perte)"
            case t.Block(where) if is_about_an_invitation(original):
                return f"une Invitation{self.of_the_round(where)} est rejetée"
            case t.Block(where):
                return f"une Proposition{self.qualities(where)} n'est pas adoptée"
            case t.Criterion(where):
                note = "(si son numéro est supérieur à celui de cette règle)"
                return f"une règle{self.relative(where)} est supprimée {note}"
            case t.Protect(rules, against):
                barred = words.PROTECTIONS[against]
                return self.agreed(
                    rules, f"ne peut {barred.format(s='')}", f"ne peuvent {barred.format(s='s')}"
                )
            case t.Weigh():
                return f"{self._weight(clause)} (au moment du dépouillement)"
            case t.Exclude(who):
                return f"{self.players(who, 'un')} ne compte pas parmi les électeurs"
            case t.Approve(who):
                several = "plusieurs Propositions (chacune reçoit sa voix entière)"
                return f"{self.players(who, 'un')} peut voter pour {several}"
            case t.TieBreak(by, who):
                winner = f"le vote de {self.players(who)}" if who else words.TIE_WINNERS[by]
                return f"en cas d'égalité, {winner} l'emporte"
            case t.Secrecy():
                return "les votes sont secrets jusqu'au dépouillement"
            case t.Schedule(stage, span):
                return words.SCHEDULES[stage].format(times.duration(span))
            case t.Scale():
                return self._scale(clause)
            case t.Cap(side, limit, who):
                relation = "plus" if side == "most" else "moins"
                return f"{self.players(who, 'un')} ne peut pas avoir {relation} de {limit} {self.currency}"
            case t.Bestow(name, who):
                return f"le titre de {quoted(name)} revient à {self.players(who)}"
            case t.Command():
                return self._command(clause)
        raise ValueError(f"{clause} cannot be printed")

    def _deed(
        self, act: t.Act, limit: int | None = None, period: t.Period | None = None, relation: str = ""
    ) -> str:
        if limit is None or period is None:
            return conjugated(self.act(act), "infinitive")
        deed = conjugated(self.repeated(act, lambda noun: relation + noun.counted(limit)), "infinitive")
        return f"{deed.replace('lancer', 'avoir', 1) if period.kind == 'open' else deed} {times.per(period)}"

    def _weight(self, clause: t.Weigh) -> str:
        who, votes = self.players(clause.who, "un"), words.NOUNS["votes"]
        match clause.how, clause.weight:
            case "plus", t.Times(factor, measure, per):
                slice_ = self.noun(measure).counted(per)
                return f"{who} a {votes.counted(factor)} de plus par tranche de {slice_}"
            case "plus", t.Number(figure):
                return f"{who} a {votes.counted(figure)} de plus"
            case "set", t.Number(figure):
                return f"le vote de {who} compte pour {votes.counted(figure)}"
        factor_text = self.quantity(clause.weight)
        return f"le vote de {who} {words.WEIGHTS.get(factor_text, f'compte {factor_text} fois')}"

    def _scale(self, clause: t.Scale) -> str:
        noun, s = ("les gains", "s") if clause.what == "gains" else ("les pertes", "es")
        noun += f" prévu{s} par {self.rules(clause.rules)}" if clause.rules else ""
        noun += f" {'pour' if clause.rules else 'de'} {self.players(clause.who, 'un')}" if clause.who else ""
        scaled = (clause.how == "times" and words.MULTIPLIED.get(clause.figure)) or words.SCALES[clause.how]
        return f"{noun} sont {scaled.format(s=s, figure=clause.figure, currency=self.currency)}"

    def _command(self, clause: t.Command) -> str:
        quota = (
            f"{words.TIMES.counted(clause.limit or 0)} {times.per(clause.period)}, " if clause.period else ""
        )
        price = f", au prix de {clause.price.amount} {self.currency}," if clause.price else ""
        aims = f" pour {self.aims(clause.effects)}" if clause.effects else ""
        return f"{quota}{self.players(clause.who, 'un')} peut écrire [{clause.tag}]{price}{aims}"
