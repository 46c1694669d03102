"""The text that goes with any other tag, and [Nom], [Pause], [Reprise] and [Règle 24]."""

from gateway.fr.moves.courtesies import COURTESIES
from gateway.prose.requests import OwnRequests
from rules_engine.patterns import lazy_pattern

request_text = COURTESIES.request_text
OWN_REQUESTS = OwnRequests(
    COURTESIES,
    {"Nom": "name", "Pause": "pause", "Reprise": "resume"},
    "Règle",
    lazy_pattern(r"\[ ?(?:regles?|r) ?(?:n[°o] ?|#)?([0-9]{1,9}) ?\][ ?.]*"),
)
