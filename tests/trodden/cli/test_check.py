import subprocess
import sys


def test_a_suite_that_is_checked_on_several_cores_loses_no_finding(tmp_path):
    def check():
        command = [sys.executable, "-m", "trodden", "check", str(tmp_path)]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, (done.stdout + done.stderr).replace(f"{tmp_path}/", "")

    def write(number, step):
        (tmp_path / f"{number:03}.yaml").write_text(f"case: Case {number}\nsteps:\n- {step}\n")

    for name in ("used", "spare"):
        (tmp_path / f"{name}.flow.yaml").write_text("flow: F\nsteps: [{intent: Go}]")
    for number in range(201):
        write(number, "use: used" if number == 200 else "intent: Go")
    assert check() == (0, "201 cases and 1 unused sub-flow checked, no problem found\n")

    for number in (0, 100, 101, 199):
        write(number, "intent: Find ${nothing}")
    code, shown = check()
    assert code == 2
    assert [line.split(": ")[1] for line in shown.splitlines()] == [
        f"{number:03}.yaml:3" for number in (0, 100, 101, 199)
    ]
