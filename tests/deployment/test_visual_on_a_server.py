import json

from trodden.running.proposals import select_proposals

CASE = """\
case: The cart looks right
steps:
  - intent: Open the cart
    assert:
      - {type: visual, baseline: shots/cart.png, mask: [{rect: [0, 60, 390, 70]}]}
      - {type: visual, target: Home tab, baseline: shots/tab.png}
"""


def test_baselines_go_to_the_server_and_its_pictures_come_back(deployment, tmp_path):
    case, out = tmp_path / "cart.yaml", tmp_path / "out"
    case.write_text(CASE)

    def run(app):
        deployment.run(str(case), "--app", app, "--out", str(out), "--timeout", "5")
        return json.loads((out / "report.json").read_text())["cases"][0]

    assert "there is no baseline" in run(deployment.app)["error"]
    for proposal in select_proposals([case], None)[0]:
        proposal.apply()
    assert run(deployment.app)["status"] == "passed"

    (tmp_path / "shots/cart.web-390x844.png").replace(tmp_path / "shots/tab.web-390x844.png")
    assertions = run(deployment.app)["steps"][0]["assertions"]
    assert "and the baseline 390x844" in assertions[1]["actual"]
    assert assertions[1]["visual"]["baseline_picture"] and assertions[1]["visual"]["actual_picture"]
