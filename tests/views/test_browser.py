"""The site and the mails, in Chromium. Set SCREENSHOTS to a folder to keep a picture of each."""

import base64
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import sync_playwright

from tests.support.games import OPENING, text_of
from tests.support.servers import require_program

SCREENS = [(360, "dark"), (1100, "light")]
MAILS = {"digest": "résumé", "ballot": "Vote ouvert", "invitation": "[Invitation]", "result": "Résultat"}
MAILS |= {"rules": "Règles en cours", "help": "Comment jouer"}
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
HEBREW, ARABIC = "נעמי", "ليلى"
# How far from the left each of these words is drawn, in the first such element that has them all.
PLACES = """([selector, words]) => {
    const element = [...document.querySelectorAll(selector)].find(e => e.textContent.includes(words[0]));
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return words.map(word => {
        const node = nodes.find(each => each.data.includes(word)), range = new Range();
        range.setStart(node, node.data.indexOf(word));
        range.setEnd(node, node.data.indexOf(word) + word.length);
        return range.getBoundingClientRect().left;
    });
}"""


@pytest.fixture(params=SCREENS, ids=lambda screen: f"{screen[0]}-{screen[1]}")
def page(request, busy_game):
    """The game is played first, since Playwright then holds this thread's event loop."""
    chromium, (width, scheme) = require_program("chromium", "chromium"), request.param
    screen = {"viewport": {"width": width, "height": 700}, "color_scheme": scheme}
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=OFFLINE) as browser,
    ):
        yield browser.new_page(java_script_enabled=False, **screen)


@pytest.fixture
def root(site):
    """Served from a subfolder, as many hosts will."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
    server.shutdown()
    server.server_close()


def check_layout(page, name):
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width, name
    red = page.evaluate("getComputedStyle(document.body).backgroundColor").strip("rgb(").split(",")[0]
    assert (int(red) < 64) == page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches"), name
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)


def test_every_link_of_the_site_leads_somewhere_and_nothing_comes_from_elsewhere(page, root, site):
    loaded, links, anchors = set(), {f"{root}index.html"}, {}
    page.on("request", lambda request: loaded.add(request.url))
    while unseen := {urldefrag(link).url for link in links} - anchors.keys():
        url = unseen.pop()
        assert url.startswith(root)
        if not url.endswith(".html"):
            assert page.request.get(url).ok, url
            anchors[url] = []
            continue
        assert page.goto(url).ok, url
        check_layout(page, url.removeprefix(root).removesuffix(".html").replace("/", "_"))
        links.update(page.evaluate("[...document.links].map(link => link.href)"))
        anchors[url] = page.evaluate("[...document.querySelectorAll('[id]')].map(each => each.id)")
    assert [url for url, anchor in map(urldefrag, links) if anchor and anchor not in anchors[url]] == []
    assert {root + path.relative_to(site).as_posix() for path in site.rglob("*.html")} <= anchors.keys()
    assert [url for url in loaded if not url.startswith(root)] == []


def test_each_mail_fits_the_screen_and_its_buttons_fit_a_thumb(page, busy_game):
    for name, subject in MAILS.items():
        message = busy_game.last_to("Hugo", subject)
        html = text_of(message, "html")
        for image in (part for part in message.walk() if part["Content-ID"]):
            data = f"data:image/png;base64,{base64.b64encode(image.get_content()).decode()}"
            html = html.replace(f"cid:{image['Content-ID'].strip('<>')}", data)
        page.set_content(html)
        check_layout(page, f"mail_{name}")
        assert page.evaluate("[...document.images].filter(i => i.naturalWidth).length") == (name == "digest")
        heights = [button.bounding_box()["height"] for button in page.get_by_role("link", name="Voter").all()]
        assert [height >= 44 for height in heights] == [True] * {"ballot": 3, "digest": 3}.get(name, 0)


def test_a_date_of_the_history_shows_the_rules_of_that_evening(page, root):
    def rules_on(day):
        page.goto(f"{root}historique.html")
        page.get_by_role("link", name=day).click()
        assert day.lower() in page.locator("h2:visible").inner_text()
        return page.locator(".rule:visible .wording").all_inner_texts()

    for day, count, reward in (("Lundi 4 ", 24, 10), ("Mardi 12 ", 24, 25), ("Samedi 16 ", 23, 25)):
        texts = [each for each in rules_on(day) if OPENING not in each]
        assert len(texts) == count
        assert [f"rapporte {reward} " in each for each in texts if "rapporte" in each] == [True]


@pytest.fixture
def names_from_the_right(busy_game, nomic):
    for old, new in (("Hugo", HEBREW), ("Raymond", ARABIC)):
        nomic("player", "rename", busy_game.folder, old, new)
    busy_game.work()


def test_a_name_written_from_the_right_keeps_its_place(names_from_the_right, page, root, busy_game):
    page.goto(f"{root}invitations/3.html")
    places = page.evaluate(PLACES, [".card p", ["P1", HEBREW, "2"]])
    assert places == sorted(places)
    text = f"P1, de {HEBREW}, {ARABIC} : 2 voix"
    page.set_content(
        busy_game.hosted.templates.render("mail/_buttons.html", subject="", body=text, paragraphs=[])
    )
    places = page.evaluate(PLACES, ["h1 + p", [HEBREW, ARABIC, "2"]])
    assert places == sorted(places)
