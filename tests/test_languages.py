"""Whatever one language has, the other has."""

import re
from datetime import UTC

import jinja2
import jinja2.meta
import pytest

from gateway import language_parts
from gateway.language import Language, load_language
from gateway.views.rendering import PAGE_FILTERS

LANGUAGES = [load_language("fr"), load_language("en")]
each_language = pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)


def templates(language):
    """By their neutral names, since a page is named in its language."""
    folder, names = language.templating.FOLDER, {own: name for name, own in language.templating.PAGES.items()}
    return {
        (
            path.parent.name,
            names.get(path.stem, path.stem) if path.parent.name == "site" else path.stem,
            path.suffix,
        ): path
        for path in folder.glob("*/*")
    }


def test_they_have_the_same_templates():
    french, english = map(templates, LANGUAGES)
    assert french.keys() == english.keys()


@each_language
def test_each_has_every_member(language):
    assert [name for name in Language.__annotations__ if not hasattr(language, name)] == []
    for name, kind in Language.__annotations__.items():
        if getattr(kind, "__module__", "") == language_parts.__name__:
            members = {*kind.__annotations__, *(each for each in vars(kind) if not each.startswith("_"))}
            assert [each for each in members if not hasattr(getattr(language, name), each)] == [], name


def test_they_have_the_same_requests_and_motions():
    french, english = LANGUAGES
    assert french.requests.TAGS.keys() == english.requests.TAGS.keys()
    assert french.motion_tags.keys() == english.motion_tags.keys()


@each_language
def test_each_template_uses_only_filters_that_exist(language):
    """Jinja only says so when it reaches the filter, which a rare mail may do after years."""
    environment = jinja2.Environment()
    known = {
        *environment.filters,
        *language.templating.filters(UTC),
    }
    known |= {"called", "purpose", "topic", "content", "numbered", "still_stale"}
    for path in templates(language).values():
        used = {
            node.name for node in environment.parse(path.read_text("utf-8")).find_all(jinja2.nodes.Filter)
        }
        assert used <= known | set(PAGE_FILTERS if path.parent.name == "site" else ()), path


def test_an_english_template_asks_for_no_value_that_the_french_one_is_not_given():
    french, english = map(templates, LANGUAGES)
    shared = {"game", "procedure", "currency", "mailto", "time_zone", "narrate", "root", "previews"}
    for name in (name for name in french.keys() & english.keys() if name[0] == "mail" and name[1][0] != "_"):
        environment = jinja2.Environment()
        environment.filters |= dict.fromkeys(re.findall(r"\w+", english[name].read_text("utf-8")), str)
        asked = jinja2.meta.find_undeclared_variables(environment.parse(english[name].read_text("utf-8")))
        own = re.findall(r"(?:set|as|import) ([\w, ]+)", english[name].read_text("utf-8"))
        given = re.findall(r"\w+", " ".join([french[name].read_text("utf-8"), *own]))
        assert asked <= {*given, *shared}, name
