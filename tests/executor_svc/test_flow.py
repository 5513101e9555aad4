"""Branches, loops, optional steps, readings, set-up and tear-down, and how none hides a bug."""

import pytest

from tests.support.standins.devices import stand_in
from tests.support.standins.phone import APP
from trodden import InputError, Runner
from trodden_core.datamodel.enums import STATUSES


def button(label, then="", did=None):
    return f"<button onclick=\"did('{did or label.lower()}');{then}\">{label}</button>"


SAVE = "<h1>Notes</h1>" + button("Save", "say('Stored')")
BANNER = "<p id=b>We bake biscuits</p>" + button("Agree", "b.remove();this.remove()")


def steps(lab):
    return list(lab.result.cases[0].result.steps)


def statuses(lab):
    return [STATUSES.word(step.status) for step in steps(lab)]


def run(lab, home=None, case=None, **options):
    return lab.run(home, case, **{"timeout": 0.8, "pictures": "few"} | options)


@pytest.mark.slow
def test_a_branch_is_recorded_when_it_is_first_taken_and_kept_when_it_is_not(lab):
    case = """
        steps:
          - if: the Agree button is visible
            wait: 0
            intent: Tap Agree
          - {intent: Tap Save, assert: page contains "Stored"}
        """
    lab.record(SAVE, case)
    assert statuses(lab) == ["passed", "skipped", "passed"]
    assert "untried: true" in lab.script_file.read_text()
    assert run(lab, mode="replay")["status"] == "passed"

    unrecorded = run(lab, SAVE + BANNER, mode="replay")
    assert (unrecorded["status"], lab.did) == ("blocked", [])
    assert "without --mode replay" in unrecorded["error"]

    lab.record(SAVE + BANNER, case)
    script = lab.script_file.read_text()
    assert "untried" not in script
    assert (run(lab, mode="replay")["status"], lab.did) == ("passed", ["agree", "save"])
    assert (run(lab, SAVE)["status"], lab.did) == ("passed", ["save"])
    assert lab.script_file.read_text() == script


def test_a_run_that_passed_over_every_assertion_is_red_whatever_its_set_up_proved(lab):
    case = run(
        lab,
        SAVE,
        """
        setup: [{intent: Tap Save, assert: page contains "Stored"}]
        steps:
          - if: page contains "Coupon"
            wait: 0
            then: [{intent: Tap Apply, assert: page contains "Discount"}]
        """,
    )
    assert case["status"] == "failed"
    assert "every strict assertion was passed over" in case["error"]
    assert not lab.script_file.exists()


def test_conditions_on_platform_and_data_choose_an_arm_and_a_skipped_assertion_is_named(lab):
    case = lab.record(
        SAVE,
        """
        data: {kind: VIP, coupon: ""}
        steps:
          - if: [{platform: [ios, web]}, {data: "${kind}", equals: vip}]
            then: [{intent: Tap Save, assert: page contains "Stored"}]
            else: [{intent: Tap Other}]
          - {if: {platform: android}, intent: Tap Save}
          - {if: {data: "${coupon}"}, assert: page contains "Discount"}
        """,
    )
    assert lab.did == ["save"]
    assert [step.note for step in steps(lab) if step.note] == ["yes", "no", "no"]
    assert "passed over: line 9" in " ".join(case["warnings"])


@pytest.mark.parametrize(
    "step",
    ['{if: page contains "Agree", intent: Tap Agree}', "{intent: Tap Agree, optional: true}"],
)
def test_a_blank_screen_decides_no_condition(lab, step):
    case = run(lab, "", f"steps: [{step}]", timeout=0.3)
    assert (case["status"], "blank" in case["error"]) == ("failed", True)


@pytest.mark.slow
def test_an_optional_step_is_passed_over_only_when_its_target_is_gone(lab):
    case = """
        steps:
          - {intent: Tap Agree, optional: true, wait: 0, assert: page does not contain "biscuits"}
          - {intent: Tap Save, assert: page contains "Stored"}
        """
    lab.record(SAVE + BANNER, case)
    assert (run(lab, SAVE, mode="replay")["status"], lab.did) == ("passed", ["save"])
    assert "is not there" in steps(lab)[0].passed_over
    dead = SAVE + "<p>We bake biscuits</p>" + button("Agree")
    assert (run(lab, dead)["status"], lab.did) == ("failed", ["agree"])
    renamed = run(lab, SAVE + BANNER.replace(">Agree<", ">I agree<"))
    assert (renamed["status"], lab.did) == ("healed", ["agree", "save"])


MORE = "<h1>Feed</h1><script>n=0</script>" + button(
    "Load more", "say(++n<%d?'Post '+n:'The end')", "more"
)
UNTIL = 'steps: [{intent: Tap Load more, repeat: 4, until: page contains "The end"}]'


@pytest.mark.slow
def test_a_loop_replays_one_recording_for_any_number_of_rounds_up_to_its_bound(lab):
    lab.record(MORE % 2, UNTIL)
    assert [list(step.within) for step in steps(lab)] == [["round 1"]] * 2 + [["round 2"]] * 2
    assert (run(lab, MORE % 3, mode="replay")["status"], len(lab.did)) == ("passed", 3)
    endless = run(lab, MORE % 9)
    assert (endless["status"], len(lab.did)) == ("failed", 4)
    assert "round 4 is the last" in endless["error"]
    healed = run(lab, (MORE % 2).replace(">Load more<", ">Load more now<"))
    assert (healed["status"], len(lab.did)) == ("healed", 2)
    assert "more now" not in lab.script_file.read_text()
    renamed = run(lab, (MORE % 2).replace(">Load more<", ">Load more posts<"), timeout=0.4)
    assert (renamed["status"], lab.did) == ("failed", [])


@pytest.mark.slow
def test_a_loop_does_not_repeat_an_action_that_did_nothing_or_met_an_error(lab):
    case = run(lab, "<h1>Feed</h1>" + button("Load more"), UNTIL, timeout=0.4)
    assert ("changed nothing" in case["error"], len(lab.did)) == (True, 1)
    lab.statuses["/did/save"] = 500
    case = run(lab, SAVE, 'steps: [{intent: Tap Save, repeat: 4, until: page contains "Done"}]')
    assert ("met an error" in case["error"], len(lab.did)) == (True, 1)


ORDERS = (
    "<h1>Orders</h1><p>Order number: {0}</p><ul>"
    "<li>Order 1111 <button onclick=\"did('1111');say('Opened 1111')\">View</button></li>"
    "<li>Order 2222 <button onclick=\"did('2222');say('Opened 2222')\">View</button></li></ul>"
)


@pytest.mark.parametrize(
    "read", ["read: the order number", r"read: page, pattern: 'number: (\d+)'"]
)
@pytest.mark.slow
def test_a_value_is_read_anew_in_every_replay(lab, read):
    lab.record(
        ORDERS.format(1111),
        f"""
        steps:
          - {{{read}, as: order}}
          - intent: Tap View in the row "Order ${{order}}"
            assert: page contains "Opened ${{order}}"
        """,
    )
    assert (run(lab, ORDERS.format(2222), mode="replay")["status"], lab.did) == ("passed", ["2222"])
    assert steps(lab)[0].note == "2222"


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        (r"{read: page, pattern: 'Order (\d+)', as: order}", "2 different texts fit"),
        ("{if: {platform: ios}, read: the order number, as: order}", "has not been read"),
    ],
)
def test_a_value_that_is_in_doubt_is_never_used(lab, first, cause):
    absent = '{type: text, value: "Lost ${order}", mode: absent}'
    case = run(lab, ORDERS.format(1111), f"steps: [{first}, {{assert: {absent}}}]")
    assert (case["status"], cause in case["error"]) == ("failed", True)


TIDY = SAVE + button("Clear", "say('Cleared')")
AROUND = """
    steps: [{{intent: Tap Save, assert: page contains "{}"}}, {{intent: Tap Save}}]
    teardown: [{{intent: Tap Clear, assert: page contains "{}"}}]
    """


def test_a_tear_down_runs_after_a_failure_and_never_hides_it(lab):
    case = run(lab, TIDY, AROUND.format("Missing", "Cleared"), timeout=0.4)
    assert (statuses(lab), lab.did) == (["failed", "skipped", "passed"], ["save", "clear"])
    assert (case["status"], '"Missing"' in case["error"]) == ("failed", True)
    case = run(lab, TIDY, AROUND.format("Missing", "Gone"), timeout=0.4)
    assert '"Missing"' in case["error"] and '"Gone"' in " ".join(case["warnings"])
    case = run(lab, TIDY, AROUND.format("Stored", "Gone"), timeout=0.4)
    assert (case["status"], case["error"].startswith("the tear-down")) == ("failed", True)


@pytest.mark.slow
def test_an_app_that_crashed_is_started_again_for_its_tear_down(lab):
    lab.write("steps: [{intent: Tap Ceramic Mug}]\nteardown: [{intent: Tap Ceramic Mug}]")
    with stand_in("android") as device:
        device.phone.inject("crash", "tap")
        lab.result = Runner(lab.case_file, app=APP, device=device.url, stack=lab.stack).run()
    assert (statuses(lab), lab.result.status) == (["failed", "passed"], "failed")
    assert "crashed" in lab.result.cases[0].result.error


def test_neither_a_condition_nor_a_tear_down_vouches_for_a_step_that_met_an_error(lab):
    lab.statuses["/did/save"] = 500
    case = run(
        lab,
        TIDY,
        """
        steps: [{intent: Tap Save}, {if: page contains "Stored", intent: Tap Clear}]
        teardown: [{intent: Tap Clear, assert: a toast says "Cleared"}]
        """,
    )
    assert (case["status"], "a write failed" in case["error"]) == ("failed", True)


@pytest.mark.slow
def test_a_goal_has_a_set_up_and_a_tear_down_too(lab):
    around = "setup: [{intent: Tap Agree}]\nteardown: [{intent: Tap Clear}]\n"
    lab.record(TIDY + BANNER, around + 'goal: tap Save, check that the page contains "Stored"')
    assert (run(lab, mode="replay")["status"], lab.did) == ("passed", ["agree", "save", "clear"])


def test_a_sub_flow_keeps_its_arguments_out_of_the_script_and_answers_for_its_own_lines(lab):
    flow = lab.folder / "enter.flow.yaml"
    flow.write_text(
        "flow: Enter\nparams: {password: , word: Stored}\nsteps:\n"
        "- {intent: Enter the password, data: '${password}'}\n"
        '- intent: Tap Save\n  assert: page contains "${word}"\n'
    )
    home = SAVE + "<label>Password <input type=password></label>"
    lab.record(home, "steps: [{use: enter, with: {password: Tide-7788}, repeat: 2}]")
    last = steps(lab)[-1]
    assert (last.file, last.line, last.within) == (str(flow), 5, ["round 2 of 2", "Enter"])
    assert "Tide-7788" not in lab.script_file.read_text() + str(lab.result.to_dict())
    flow.write_text(flow.read_text().replace('page contains "${word}"', "it is nice"))
    with pytest.raises(InputError, match=r"enter\.flow\.yaml:6: "):
        run(lab)


@pytest.mark.slow
def test_a_step_added_to_the_script_after_a_branch_runs_when_the_branch_does_not(lab):
    lab.record(SAVE, "steps: [{intent: Tap Save}, {if: {platform: ios}, intent: Tap Save}]")
    with lab.script_file.open("a") as script:
        script.write("  - assert: [{type: text, value: Missing}]\n")
    assert run(lab, timeout=0.3)["status"] == "failed"


BASKET = "<h1>Basket</h1><script>n=2</script><p id=c>Apples</p>" + button("Remove one", "%s")


@pytest.mark.slow
def test_a_loop_that_goes_astray_is_not_ended_by_what_is_absent_there(lab):
    case = 'steps: [{intent: Tap Remove one, repeat: 4, until: page does not contain "Apples"}]'
    lab.record(BASKET % "c.innerText=--n?'Apples again':'Empty'", case)
    lab.pages["/login"] = "<h1>Sign in</h1><p>Your session has ended</p>"
    astray = run(lab, BASKET % "location='/login'", mode="replay")
    assert (astray["status"], "Sign in" in astray["error"]) == ("failed", True)


@pytest.mark.slow
def test_a_heal_for_one_row_is_not_tapped_for_another(lab):
    def menu(*labels):
        return "<h1>Menu</h1>" + "".join(button(label, "say('Opened')") for label in labels)

    case = """
        rows: [{page: Cart}, {page: Orders}]
        steps: [{intent: "Tap ${page}", assert: page contains "Opened"}]
        """
    lab.record(menu("Cart", "Orders"), case)
    run(lab, menu("Cart").replace("<button", "<a href=#").replace("</button", "</a"))
    assert ([each.status for each in lab.result.cases], lab.did) == (
        ["healed", "failed"],
        ["cart"],
    )


@pytest.mark.slow
def test_a_submit_whose_error_comes_late_is_not_repeated(lab):
    lab.statuses["/did/save"] = 500
    late = "<h1>Notes</h1><button onclick=\"say('Sent');setTimeout(did,1700,'save')\">Save</button>"
    case = run(
        lab, late, 'steps: [{intent: Tap Save, repeat: 2, wait: 4, until: page contains "Done"}]'
    )
    assert ("round 1 met an error" in case["error"], lab.did) == (True, ["save"])
