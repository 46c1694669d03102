"""No part of an address is left, whatever its form and whatever is around it."""

import pytest
from hypothesis import given

from gateway.language import load_language
from gateway.secrecy import addresses_in, without_addresses
from tests.support.addresses import ADDRESSES, SURROUNDINGS

FRENCH = load_language("fr")


@given(ADDRESSES, ADDRESSES, SURROUNDINGS)
def test_each_address_is_masked_whole_and_nothing_else_is(first, second, around):
    text = f"Écrivez à {around} ou à {around} demain."
    assert without_addresses(text.format(first, second), FRENCH) == text.format("[adresse]", "[adresse]")


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("a@example.org/b@example.net", "[adresse]"),
        ('"a@example.org"@example.net', "[adresse]"),
        ('Il dit "non" à "hugo@example.org".', 'Il dit "non" à "[adresse]".'),
        ('voir:"jean dupont"@example.org', "voir:[adresse]"),
        ("Merci @Hugo, rendez-vous@midi. 10%40 @example.org", None),
    ],
)
def test_what_stands_beside_an_address(text, masked):
    assert without_addresses(text, FRENCH) == (masked or text)


def test_addresses_are_found_in_order_and_some_can_be_spared():
    text = "*r&d@example.org* puis Nomic@example.org"
    assert addresses_in(text) == ["r&d@example.org", "Nomic@example.org"]
    assert without_addresses(text, FRENCH, but=["nomic@example.org"]) == "[adresse]* puis Nomic@example.org"
