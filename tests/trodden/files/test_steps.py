import pytest

from tests.support.cases import read_case
from trodden import InputError
from trodden_core.cases.flow import walk
from trodden_core.text import templates


@pytest.fixture
def read(tmp_path):
    def read(steps, data="", **flows):
        for name, text in flows.items():
            (tmp_path / f"{name}.flow.yaml").write_text(f"flow: {name.title()}\n{text}")
        (tmp_path / "a.yaml").write_text(f"case: A\ndata: {{{data}}}\nsteps:\n{steps}")
        return read_case(tmp_path / "a.yaml")

    return read


def spoken(file):
    values = {variable.name: variable.value for variable in file.data.draw("")}
    return [
        templates.render(
            " ".join([step.intent, *(f"{d.key}={d.value}" for d in step.data)]), values
        )
        for step in walk(file.case)
    ]


def test_parameters_have_defaults_pass_through_and_end_with_their_sub_flow(read):
    file = read(
        "- {use: outer, with: {Who: 'Dr ${name}'}}\n"
        "- {use: inner, with: {name: Bo, greeting: Hi}}\n"
        "- intent: Tap $name\n",
        data="name: Ann, word: Hello",
        outer="params: [who]\nsteps: [{use: inner.flow.yaml, with: {name: '$who Jr'}}]",
        inner="params: {name: , greeting: $word}\nsteps: [{intent: 'Type $greeting ${name}'}]",
    )
    assert spoken(file) == ["Type Hello Dr Ann Jr", "Type Hi Bo", "Tap Ann"]
    assert file.case.steps[0].within == ["Outer", "Inner"]


def test_a_map_may_be_an_argument_named_or_written_out(read):
    file = read(
        "- {use: enter, with: {account: $admin}}\n- {use: enter, with: {account: {user: bo}}}\n",
        data="admin: {user: ann}",
        enter="params: [account]\nsteps: [{intent: 'Be ${account.user}', data: $account}]",
    )
    assert spoken(file) == ["Be ann user=ann", "Be bo user=bo"]


def test_a_generator_in_an_argument_agrees_with_the_steps_around_it(read):
    steps = "- {use: add, with: {name: 'QA ${uuid}'}}\n- intent: Add QA ${uuid}\n"
    first, second = spoken(read(steps, add="params: name\nsteps: [{intent: Add $name}]"))
    assert first == second


def test_a_value_that_is_read_can_be_passed_on_and_outlives_its_sub_flow(read):
    file = read(
        "- use: note\n- {use: show, with: {what: 'No. $order'}}\n",
        note="steps: [{read: the order number, as: order}]",
        show="params: what\nsteps: [{intent: Open $what}]",
    )
    assert spoken(file)[-1] == "Open No. ${order}"


def test_a_counted_repeat_is_written_out_and_may_take_its_count_from_data(read):
    file = read("- {repeat: $n, steps: [{intent: One}, {intent: Two}]}", data="n: 2")
    assert spoken(file) == ["One", "Two", "One", "Two"]


def test_a_cycle_is_named(read):
    with pytest.raises(
        InputError, match=r"b\.flow\.yaml:2: .* a\.flow\.yaml → b\.flow\.yaml → a\."
    ):
        read("- use: a", a="steps: [{use: b}]", b="steps: [{use: ./a}]")


def test_sub_flows_that_multiply_are_refused_at_the_limit(read):
    flows = {f"f{n}": f"steps: [{f'{{use: f{n + 1}}}, ' * 30}]" for n in range(8)}
    with pytest.raises(InputError, match="limit of 1,000") as refusal:
        read("- use: f0", **flows, f8="steps: [{intent: Tap}]")
    assert len(refusal.value.problems) == 1


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("{intent: Go, repeat: 0}", "from 1 to 100"),
        ("{intent: Go, repeat: $none}", "from 1 to 100"),
        ("{intent: Go, repeat: '${random_int:1:3}'}", "known before the run"),
        ("{intent: Go, until: done}", 'needs "repeat"'),
        ("{assert: done, optional: true}", "soft: true"),
        ("{intent: Go, wait: 2}", "to pause"),
        ("{if: done}", 'needs "intent"'),
        ("{if: [], intent: Go}", '"if" is empty'),
        ("{if: done, then: []}", '"then" is empty'),
        ("{if: {sentence: done, soft: true}, intent: Go}", 'cannot be "soft"'),
        ("{if: {data: none}, intent: Go}", "as a placeholder"),
        ("{if: {platform: andriod}, intent: Go}", 'did you mean "android"'),
        ("{intent: Go, use: enter}", "not both"),
        ("{use: entre}", 'did you mean "enter"'),
        ("{use: a.yaml}", "a case cannot be used"),
        ("{use: enter}", 'needs "user"'),
        ("{use: enter, with: {usr: a}}", 'did you mean "user"'),
        ("{read: the total}", 'needs "as"'),
        ("{read: the total, as: none}", "already the name"),
        ("{read: page, as: total}", 'needs a "pattern"'),
        ("{intent: 'Type ${total}'}\n- {read: the total, as: total}", "undefined variable"),
    ],
)
def test_a_step_that_could_mislead_is_refused(read, step, cause):
    with pytest.raises(InputError, match=r"a\.yaml:\d") as refusal:
        read(f"- {step}", data="none: 0", enter="params: user\nsteps: [{intent: Go}]")
    assert cause in str(refusal.value)


@pytest.mark.parametrize("parameter", ["before", "total"])
def test_a_sub_flow_cannot_read_over_a_value_that_it_was_given(read, parameter):
    steps = f"- {{read: the total, as: total}}\n- {{use: pay, with: {{{parameter}: $total}}}}\n"
    with pytest.raises(InputError, match=r'pay\.flow\.yaml:3: "total" .* choose another'):
        read(steps, pay=f"params: [{parameter}]\nsteps: [{{read: the sum, as: total}}]")
