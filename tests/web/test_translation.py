import ast
import re
import shutil
import subprocess
from collections import Counter
from gettext import GNUTranslations
from html.parser import HTMLParser
from io import BytesIO

import pytest
from django.contrib.auth import get_user_model
from django.core.management import call_command

from profiles.access.links import portal_token
from profiles.access.tokens import make_personal_token
from profiles.learning.sandbox import sandbox_of
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.memories import memories_of
from profiles.memory.reading.names import LANGUAGES
from profiles.models import Question, Status, Tally
from tests.clients import AgentApi
from tests.servers import ROOT, skip_unless_required

CATALOGUE = "profiles/locale/zh_Hans/LC_MESSAGES/django.po"
SOURCES = ("audit", "consolidation", "prefsite", "profiles", "templates")
COMPILED = GNUTranslations(BytesIO((ROOT / CATALOGUE).with_suffix(".mo").read_bytes()))._catalog
MESSAGES = {key if isinstance(key, str) else key[0]: chinese for key, chinese in COMPILED.items() if key}
CHINESE = {"Accept-Language": "zh-CN"}

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w+\}|</?\w[^>]*>")
NAMES = {"Prefsite", "JSON", "Markdown", "CSV", "ChatGPT", "Claude", "mem0", "MCP", "API", "ID", "ISO", "UTC"}
NAMES |= {"snake_case", "camelCase", "PascalCase", "kebab-case"}
ID = re.compile(r"[0-9a-f]{8}[0-9a-f-]*")


@pytest.fixture
def gettext():
    if not shutil.which("xgettext"):
        skip_unless_required("gettext is not installed")


def test_the_catalogue_holds_exactly_the_messages_of_the_source(gettext, tmp_path, monkeypatch):
    for source in SOURCES:
        shutil.copytree(ROOT / source, tmp_path / source, ignore=shutil.ignore_patterns("*.pyc", "*.npz"))
    monkeypatch.chdir(tmp_path)
    call_command("extract_messages")
    extracted, committed = (set((top / CATALOGUE).read_text().split("\n\n")) for top in (tmp_path, ROOT))
    assert extracted == committed, "run `make messages`"


def test_no_message_hides_in_an_f_string():
    """Older versions of gettext do not look there."""
    trees = (ast.parse(path.read_text()) for source in SOURCES for path in (ROOT / source).rglob("*.py"))
    fields = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FormattedValue))
    assert [code for code in map(ast.unparse, fields) if re.search(r"(\b_|gettext\w*)\(", code)] == []


def test_every_message_is_translated_and_compiled(gettext):
    for unfinished in ("--untranslated", "--only-fuzzy"):
        assert subprocess.check_output(["msgattrib", unfinished, ROOT / CATALOGUE], text=True) == ""
    compiled = subprocess.check_output(["msgfmt", "--check-format", "--output-file=-", ROOT / CATALOGUE])
    assert GNUTranslations(BytesIO(compiled))._catalog == COMPILED, "run `make messages`"


def test_placeholders_and_markup_are_kept():
    """msgfmt holds a plural to its plural form, since the singular may spell out "once"."""
    for english in MESSAGES.keys() & COMPILED.keys():
        assert set(PLACEHOLDER.findall(english)) == set(PLACEHOLDER.findall(MESSAGES[english])), english


def test_the_voice_and_the_punctuation_are_the_same_throughout():
    list_for_yesno = "helpful,unhelpful,none"
    stray = re.compile(r"您|[一-鿿][,.:;?!()]|[,:;?!()][一-鿿]")
    assert {english for english, chinese in MESSAGES.items() if stray.search(chinese)} == {list_for_yesno}


class Words(HTMLParser):
    """What a reader sees or hears, but for the blocks that are meant for programs."""

    def __init__(self, page):
        super().__init__()
        self.texts, self._open = [], Counter()
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self._open[tag] += 1
        given = dict(attributes)
        shown = ["placeholder", "aria-label", "title", "data-failure"]
        if tag == "input" and given.get("type") == "submit":
            shown.append("value")
        self.texts += filter(None, map(given.get, shown))

    def handle_endtag(self, tag):
        self._open[tag] -= 1

    def handle_data(self, text):
        if not (self._open["pre"] or self._open["script"] or text in LANGUAGES.values()):
            self.texts.append(text)


def english_in(response):
    assert response.status_code < 500
    words = re.findall(r"[A-Za-z][\w-]+", ID.sub(" ", " ".join(Words(response.text).texts)), re.ASCII)
    return set(words) - NAMES


@pytest.fixture
def lin(db):
    """The agent 客服, talking about lin."""
    return AgentApi("客服", "林")


@pytest.fixture
def browser(client, lin):
    """lin's own browser, which asks for Chinese."""
    client.force_login(lin.account())
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "zh-CN"
    return client


@pytest.fixture
def life(lin, browser):
    """Something for every page to show. The ids of a memory and a context."""
    set_privacy(lin.person(), transcript_days=7)
    lin.say("我住在成都。周末去哪里玩？")
    memory = lin.say("我搬到杭州了。")[0]
    lin.say("我对海鲜过敏。", scene="吃饭")
    lin.call("PUT", "/preferences/ui/theme", {"value": "dark"})
    browser.post("/try/say", {"message": "我喜欢听爵士乐。"})
    browser.post("/assistant/rules", {"rule-when": "debugging", "rule-topic": "数据库", "rule-then": "先列出步骤"})
    browser.post("/assistant/taboos", {"taboo-subject": "足球"})
    browser.post("/try/sandbox/load")
    Question.objects.create(profile=lin.access.profile, kind=Question.Kind.REVIEW, memory_id=memory["id"])
    return memory["id"], lin.context("我住在哪里？")["id"]


def test_a_persons_pages_have_no_english(lin, browser, life):
    memory, agent = f"/memory/{life[0]}", f"/agents/{lin.agent.id}"
    token = f"/agents/{make_personal_token(lin.person(), name='笔记本')[0].id}"
    son = f"/memory/people/{lin.say('我儿子今年六岁。')[0]['id']}"
    addresses = [
        *("/", "/questions/", "/assistant/", "/account/", "/try/", "/try/sandbox/", "/nowhere"),
        *("/memory/", "/memory/conversations/", f"{memory}/", f"{memory}/edit", f"{memory}/delete"),
        *("/memory/people/", "/memory/timeline/", "/agents/grid", f"{son}/", f"{son}/forget"),
        *("/agents/", "/agents/log", f"{agent}/", f"{agent}/told", f"{agent}/withheld", f"{agent}/forget"),
        *(f"{token}/", f"{token}/token/rotate", f"{token}/token/revoke"),
        *("/privacy/", "/privacy/transcripts", "/privacy/pack", "/privacy/clear", "/privacy/erase"),
    ]
    pages = {address: browser.get(address) for address in addresses}
    pages["/try/ask"] = browser.post("/try/ask", {"query": "今晚吃什么？"}, follow=True)
    assert [address for address, page in pages.items() if page.status_code != 200] == ["/nowhere"]
    assert {address: words for address, page in pages.items() if (words := english_in(page))} == {}
    assert "当我要排查程序错误，并且话题是“数据库”时：先列出步骤" in pages["/memory/"].text


@pytest.mark.parametrize("address", ["/accounts/login/", "/accounts/signup/", "/accounts/reset/", "/portal/spent"])
def test_the_ways_in_follow_the_browser(db, client, settings, address):
    settings.PREFSITE_SIGN_UP = True
    assert english_in(client.get(address))
    assert english_in(client.get(address, headers=CHINESE)) == set()


def test_a_weak_password_is_refused_in_chinese(db, client, settings):
    settings.PREFSITE_SIGN_UP = True
    page = client.post("/accounts/signup/", {"username": "lin", "password1": "1", "password2": "2"}, headers=CHINESE)
    assert "密码太短" in page.text
    assert english_in(page) == set()


def test_the_admins_pages_have_no_english(lin, life, browser):
    lin.note("用户喜欢看侦探小说")
    lin.note("用户爱看侦探小说")
    Tally.add(Tally.Verdict.EDITED, by="source", name="user_input")
    Tally.add("dropped", by="check", name="cut_off")
    browser.force_login(get_user_model().objects.create_superuser("管理员"))
    person = f"people/{lin.access.profile.id}"
    pages = {"run": browser.post(f"/admin/{person}/run", follow=True)}
    for address in (
        *("", "quality/", "why/", f"why/{life[1]}/", f"memories/{life[0]}/", "votes/", "consolidation/run/"),
        *("people/", f"{person}/", f"{person}/export/", f"{person}/erase/"),
        *("profiles/agent/", "profiles/agent/add/", f"profiles/agent/{lin.agent.id}/change/"),
    ):
        pages[address] = browser.get(f"/admin/{address}")
    assert {page.status_code for page in pages.values()} == {200}
    assert {address: words for address, page in pages.items() if (words := english_in(page))} == {}


def test_the_sample_teaches_the_same_in_chinese(lin, browser):
    browser.post("/try/sandbox/load")
    memories = memories_of(sandbox_of(lin.person()), statuses=[Status.ACTIVE])
    assert sorted(memory.text for memory in memories) == sorted(
        ["我叫小诺", "我住在苏州", "我对花生过敏", "我喜欢简短的回答", "我喜欢徒步"]
    )
    assert [each.content.setting.value for each in memories if each.content.setting] == ["minimal"]


@pytest.mark.parametrize(
    ("preference", "locale", "agents_language", "expected"),
    [
        (None, "zh-CN", "en", "喜欢“行内提示”功能"),
        ("zh", "en", "en", "喜欢“行内提示”功能"),
        ("en", "zh", "zh", "Likes the feature 行内提示"),
        (None, "", "zh", "Likes the feature 行内提示"),
    ],
)
def test_what_prefsite_writes_down_is_in_the_persons_language(kim, preference, locale, agents_language, expected):
    portal_token(kim.access, locale=locale)
    if preference:
        kim.call("PUT", "/preferences/language/language", {"value": preference})
    vote = {"type": "feature_vote", "data": {"feature": "行内提示", "liked": True}}
    kim.request("POST", "/events", vote, **{"Accept-Language": agents_language})
    assert expected in kim.texts()


def test_the_block_for_an_agent_does_not_follow_the_requests_language(kim):
    kim.say("I'm vegan. Whenever I ask for a recommendation, give three options.")
    kim.call("PUT", "/preferences/format/units", {"value": "metric"})
    request = {"query": "Where should I eat tonight?"}
    prompt = kim.request("POST", "/context", request, **CHINESE).json()["prompt"]
    assert "vegan" in prompt
    assert prompt == kim.context(**request)["prompt"]


def test_a_refusal_by_the_api_follows_the_requests_language(kim):
    assert "必须是以下之一" in kim.request("POST", "/events", {"type": "nap", "data": {}}, **CHINESE).text
