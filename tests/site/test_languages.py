import re
from pathlib import Path

import django
import polib
import pytest

from tests.support.games import new_user, signed_in
from tests.support.pages import every_page

CATALOGUE = Path(__file__).parents[2] / "ddzsite/locale/zh_Hans/LC_MESSAGES/django.po"


def test_every_message_is_translated_and_compiled():
    def messages(catalogue):
        return {(entry.msgctxt, entry.msgid): entry.msgstr for entry in catalogue}

    source = polib.pofile(CATALOGUE)
    assert [entry.msgid for entry in source if not entry.translated()] == []
    assert messages(polib.mofile(str(CATALOGUE.with_suffix(".mo")))) == messages(source)


def test_no_message_of_ours_rewords_one_of_djangos():
    """Ours would win, in the admin too. One that is spelt alike needs a context."""

    def messages(path):
        return {entry.msgid: entry.msgstr for entry in polib.pofile(path) if not entry.msgctxt}

    ours = messages(CATALOGUE)
    catalogues = list(Path(django.__file__).parent.glob("**/zh_Hans/LC_MESSAGES/django.po"))
    assert catalogues
    for theirs in map(messages, catalogues):
        assert [text for text in theirs if ours.get(text, theirs[text]) != theirs[text]] == []


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("en-GB,en", "en"), ("zh-TW", "zh-hans"), ("fr", "zh-hans"), ("fr,en;q=0.5", "en")],
)
def test_the_browser_picks_the_language_and_the_switch_overrides_it(client, db, accepted, language):
    assert client.get("/", headers={"Accept-Language": accepted})["Content-Language"] == language
    client.post("/language/", {"language": "en"})
    assert client.get("/", headers={"Accept-Language": accepted})["Content-Language"] == "en"


@pytest.mark.parametrize(
    ("language", "foreign"), [("en", r"[一-鿿]+"), ("zh-hans", r"\b[A-Za-z][a-z]{2,}\b")]
)
def test_no_page_shows_the_other_language(db, language, foreign):
    user = new_user("007")
    for path in every_page(user):
        html = signed_in(user).get(path, headers={"Accept-Language": language}, follow=True).text
        assert "</html>" in html, path
        html = re.sub(
            r"<(code|kbd|script)\b.*?</\1>|>(English|中文)<|http://\S+?(?=[<\"])", "><", html
        )
        html = re.sub("Chrome|Firefox", "", html)  # so named in Chinese too
        words = re.sub(r"<[^>]*>", " ", html) + " ".join(re.findall(r'aria-label="(.*?)"', html))
        assert re.findall(foreign, words) == [], path
