"""An index outlives the round that it was made for, so it must follow every change to it."""

import random
from dataclasses import replace

from gateway.fr.moves.offers import Offers
from gateway.prose.text import words_of
from rules_engine import Proposition
from rules_engine.indexes import Names
from tests.fr.moves.rounds import ADD, GAME

WORDS = ["lune", "jardin", "nuage", "papier"]
PLAYERS = ["Jean", "Jean Luc", "Luc de la Tour", "Éloïse"]


def test_offers_agree_with_a_search_as_propositions_come_change_and_go():
    chance, offers = random.Random(1), {}
    for number in range(1, 200):
        changed = chance.choice([number, number, chance.randint(1, number)])
        text = " ".join(chance.choices(WORDS, k=4))
        offers[changed] = Proposition(chance.choice(PLAYERS), ADD, text, number=changed)
        if chance.random() < 0.3:
            del offers[chance.choice(list(offers))]
        held = replace(GAME.invitations[ADD], propositions=tuple(offers[n] for n in sorted(offers)))
        index, excerpt = Offers.of(held), chance.choices(WORDS, k=2)
        holders = [each for each in held.propositions if " ".join(excerpt) in each.text]
        expected = [each for each in holders if each.text.endswith(" ".join(excerpt))] or holders
        assert index.holding(excerpt) == [each.number for each in expected]
        assert index.by_author("luc") == {n for n, each in offers.items() if "luc" in words_of(each.player)}
        assert [held.proposition(n) for n in range(-1, number + 2)] == list(
            map(offers.get, range(-1, number + 2))
        )


def test_names_follow_a_player_who_joins_or_is_renamed():
    assert Names.of(PLAYERS[:2]).starting_with(["luc", "jean"]) == ["Jean", "Jean Luc"]
    assert Names.of(PLAYERS).by_key["eloise",] == "Éloïse"
    assert Names.of(["Paul", *PLAYERS[1:]]).starting_with(["jean"]) == ["Jean Luc"]
