"""Which scenarios a run of the benchmark holds."""

from random import Random

from benchmarks.trust.admin import bugs as admin_bugs
from benchmarks.trust.scenario import Scenario
from benchmarks.trust.shop import bugs, drawn, harmless, mishaps

SHORT_CASES = ("login", "login-failed", "search")
QUICK_DRAW = {("harmless/",): 3, ("bug/",): 2, ("case/", "environment/"): 1}


def all_scenarios(seed: int) -> list[Scenario]:
    shop = harmless.scenarios(Random(seed)) + bugs.SCENARIOS + mishaps.SCENARIOS
    return shop + drawn.HARMLESS + drawn.FAULTS + admin_bugs.SCENARIOS


def quick_scenarios(seed: int) -> list[Scenario]:
    random = Random(seed)
    short = [each for each in all_scenarios(seed) if each.case.split("/")[-1] in SHORT_CASES]
    return [
        scenario
        for groups, count in QUICK_DRAW.items()
        for scenario in random.sample([one for one in short if one.name.startswith(groups)], count)
    ]


def on_django(scenario: Scenario) -> bool:
    return scenario in admin_bugs.SCENARIOS
