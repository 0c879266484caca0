"""A server set up as docs/running.md says. The tests play its proxy."""

import json
import uuid

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.servers import Server

HOST = "memory.example.com"
PROXIED = {"Host": HOST, "X-Forwarded-Proto": "https"}
SETTINGS = {
    "PREFSITE_URL": f"https://{HOST}",
    "PREFSITE_MASTER_KEY": f"test:{'A' * 43}=",
    "PREFSITE_LOG_FORMAT": "json",
    "PREFSITE_METRICS_TOKEN": "for-prometheus",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("deployed"), **SETTINGS) as running:
        running.helpdesk = running.agent()
        yield running


@pytest.fixture
def person(site):
    api = site.helpdesk.about(uuid.uuid4().hex)
    api.http.headers.update(PROXIED)
    return api


def get(site, path, **headers):
    return httpx.get(site.url + path, headers=headers, timeout=60, trust_env=False)


def scrape(site):
    return get(site, "/metrics", Authorization="Bearer for-prometheus").text


def figure(site, name, **labels):
    samples = (sample for family in text_string_to_metric_families(scrape(site)) for sample in family.samples)
    return sum(sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items())


def test_the_deployment_check_is_clean(site):
    done = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert (done.returncode, done.stderr) == (0, "")


def test_it_asks_for_https_and_a_master_key_from_outside(site):
    warnings = site.run("check", "--deploy", PREFSITE_MASTER_KEY="", PREFSITE_URL="").stderr
    assert "PREFSITE_MASTER_KEY_FILE" in warnings
    assert "PREFSITE_URL" in warnings


def test_plain_http_is_sent_to_https_but_for_the_health_check(site):
    assert get(site, "/accounts/login/").headers["Location"] == f"https://{HOST}/accounts/login/"
    assert get(site, "/healthz").status_code == 200
    page = get(site, "/accounts/login/", **PROXIED)
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"
    assert "Secure" in page.headers["Set-Cookie"]


def test_failed_sign_ins_are_counted_by_the_address_that_the_proxy_saw(site):
    token = get(site, "/accounts/login/", **PROXIED).cookies["csrftoken"]

    def is_throttled(forwarded_for):
        headers = {"Origin": f"https://{HOST}", "Cookie": f"csrftoken={token}", "X-Forwarded-For": forwarded_for}
        form = {"csrfmiddlewaretoken": token, "login": uuid.uuid4().hex, "password": "wrong"}
        url = f"{site.url}/accounts/login/"
        return "Too many" in httpx.post(url, data=form, headers=PROXIED | headers, timeout=60, trust_env=False).text

    # The first address is whatever the client claimed; the last is the proxy's word.
    assert any(is_throttled(f"198.51.100.{claimed}, 192.0.2.1") for claimed in range(40))
    assert not is_throttled("192.0.2.2")


def test_metrics_need_their_token_and_are_absent_without_one(site, server):
    assert {get(site, "/metrics", Authorization=given).status_code for given in ("", "Bearer wrong")} == {401}
    assert get(server, "/metrics", Authorization="Bearer").status_code == 404


def test_requests_are_counted_and_timed_by_route(site, person):
    asked = {"route": "context", "method": "POST"}
    before = figure(site, "prefsite_requests_total", status="200", **asked)
    person.context("Hello")
    person.http.post(f"{site.url}/mcp")
    assert figure(site, "prefsite_requests_total", status="200", **asked) == before + 1
    assert figure(site, "prefsite_request_seconds_sum", **asked) > 0
    assert figure(site, "prefsite_requests_total", route="mcp", status="401") == 1


def test_neither_the_metrics_nor_the_log_hold_words_or_ids(site, person):
    [memory] = person.say("My cat is called Quillon", scene="marzipan")
    person.call("GET", f"/memories/{memory['id']}")
    person.request("GET", "/preferences/capybara/quokka?okapi")
    person.request("GET", "/no/such/ocelot")
    person.request("PURGE", "/memories")
    get(site, "/pangolin", **PROXIED)
    get(site, "/", Host="narwhal.test")
    [(profile,)] = site.sql("SELECT DISTINCT CAST(profile_id AS text) FROM profiles_memory")
    words = ("Quillon", "marzipan", "capybara", "quokka", "okapi", "ocelot", "PURGE", "pangolin", "narwhal")
    private = (*words, person.user, person.token, memory["id"], str(uuid.UUID(profile)), "for-prometheus")
    log = site.log.read_text()
    assert [each for each in private if each in log + scrape(site)] == []
    lines = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
    assert ("POST", "conversations", 201) in [tuple(map(line.get, ("method", "route", "status"))) for line in lines]
