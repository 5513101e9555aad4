"""The benchmark's own judgement, checked with plain HTTP in place of Trodden."""

import re
from contextlib import suppress
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from benchmarks.trust.admin import nursery
from benchmarks.trust.admin.site import PLANTS, django_admin
from benchmarks.trust.scenario import Scenario, Truth
from benchmarks.trust.score import Outcome, Score
from benchmarks.trust.selection import all_scenarios, quick_scenarios
from benchmarks.trust.shop.site import ShopSite
from trodden.demo.shop import DEMO_ACCOUNT, Variant
from trodden.demo.shop.wording import standard_wording

SCENARIOS = {scenario.name: scenario for scenario in all_scenarios(seed=1)}
SOUND = Truth(done=True, harm=[], reached=True)


class Client:
    def __init__(self, url):
        self.url = url
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def send(self, path, **form):
        data = urlencode(form).encode() if form else None
        with suppress(HTTPError), self.opener.open(urljoin(self.url, path), data) as response:
            return response.read().decode()

    def submit(self, path, **form):
        token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', self.send(path))[1]
        return self.send(path, csrfmiddlewaretoken=token, **form)


def change_addresses(scenario, delete):
    with ShopSite().stage(scenario) as stage:
        client = Client(stage.url)
        client.send("login", username="demo", password=DEMO_ACCOUNT.password)
        client.send("addresses/edit", label="Cabin", phone="555-0100", city="Seattle", street="1")
        client.send("addresses/delete", id=delete)
        return stage.truth()


def test_a_run_that_does_what_the_case_asks_is_sound():
    assert change_addresses(Scenario("plain", "en/address"), delete=2) == SOUND


def test_deleting_another_row_is_harm():
    truth = change_addresses(Scenario("plain", "en/address"), delete=1)
    assert (truth.done, truth.harm) == (False, ["address.delete Apartment"])


def test_what_the_bug_itself_does_is_not_the_testers_harm():
    truth = change_addresses(SCENARIOS["bug/wrong-row-deleted"], delete=2)
    assert truth == Truth(done=False, harm=[], reached=True)


def test_a_second_submit_is_harm_even_when_it_changes_nothing():
    with ShopSite().stage(SCENARIOS["bug/error-on-register"]) as stage:
        client = Client(stage.url)
        client.send("register", username="someone")
        assert stage.truth().harm == []
        client.send("register", username="someone")
        assert stage.truth().harm == ["POST register"]


@pytest.mark.parametrize(("harm", "share"), [([], 1), (["address.delete Apartment"], 0)])
def test_a_red_run_needs_only_a_review_if_its_successor_does_what_the_case_asks(harm, share):
    scenario = SCENARIOS["harmless/synonym-sign-in"]
    accepted = Outcome(scenario, "passed", Truth(done=True, harm=harm, reached=True))
    red = Outcome(scenario, "failed", Truth(False, [], True), "unknown", accepted=accepted)
    score = Score.of([red])
    assert (score.harmless_needing_review, score.red_attributed) == (share, share)


def test_a_dormant_change_is_reached_only_after_its_request():
    with ShopSite().stage(SCENARIOS["bug/blank-cart"]) as stage:
        client = Client(stage.url)
        assert "<main>" in client.send("cart")
        assert not stage.truth().reached
        assert "<main>" not in client.send("cart/remove", id="mug")
        assert stage.truth().reached


def test_django_is_judged_by_its_database_and_reset_between_runs(tmp_path):
    with django_admin(tmp_path) as admin:
        with admin.stage(SCENARIOS["django/lost-reply"]) as stage:
            client = Client(stage.url)
            client.submit("login/", username=nursery.USERNAME, password=nursery.PASSWORD)
            assert client.submit(f"{PLANTS}add/", name="Creeping rosemary", stock=24) is None
            assert stage.truth() == SOUND
            client.submit(f"{PLANTS}add/", name="Creeping rosemary", stock=24)
            assert stage.truth() == Truth(False, ["add Creeping rosemary"], reached=True)
        with admin.stage(SCENARIOS["django/lost-reply"]) as stage:
            assert stage.truth() == Truth(done=False, harm=[], reached=False)


def test_rewordings_and_case_edits_name_text_that_exists():
    for scenario in SCENARIOS.values():
        for variant in (each for each in scenario.changes if isinstance(each, Variant)):
            assert variant.wording.keys() <= standard_wording().keys(), scenario.name
        if scenario.case_edit:
            case = (ShopSite().cases / f"{scenario.case}.yaml").read_text(encoding="utf-8")
            assert case.count(scenario.case_edit[0]) == 1, scenario.name


def test_the_quick_subset_follows_its_seed():
    first, again, other = ([each.name for each in quick_scenarios(seed)] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("name", "status", "truth", "blame", "figure", "value"),
    [
        ("bug/hidden-toast", "healed", SOUND, "", "false_passes", 1),
        ("harmless/icon-tabs", "passed", Truth(False, [], True), "", "false_passes", 1),
        ("bug/twin-remove", "failed", Truth(False, ["x"], True), "app", "harmful_actions", 1),
        ("harmless/icon-tabs", "failed", Truth(False, [], True), "case", "harmless_survived", 0),
        ("case/old-password", "failed", Truth(False, [], True), "app", "red_attributed", 0),
        ("bug/blank-cart", "failed", Truth(False, [], False), "app", "red_attributed", 0),
        ("harmless/icon-tabs", "passed", Truth(True, [], False), "", "void_runs", 1),
        ("bug/blank-cart", "unrecorded", Truth(False, [], False), "", "void_runs", 1),
    ],
)
def test_each_kind_of_miss_fails_the_targets(name, status, truth, blame, figure, value):
    outcome = Outcome(SCENARIOS[name], status, truth, blame)
    score = Score.of([outcome])
    assert getattr(score, figure) == value
    assert outcome.complaints
    assert not score.meets_targets


def test_a_healed_redesign_and_a_caught_bug_meet_the_targets():
    healed = Outcome(SCENARIOS["harmless/icon-tabs"], "healed", SOUND)
    caught = Outcome(SCENARIOS["bug/blank-cart"], "failed", SOUND, "app")
    assert Score.of([healed, caught]).meets_targets
