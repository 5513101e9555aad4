import pytest

from tests.support.cases import read_case
from trodden import InputError
from trodden.files.cases import case_of_goal
from trodden.files.discovery import find_cases
from trodden.files.script_paths import place_scripts
from trodden.files.scripts import read_script
from trodden.files.uploads import find_uploads


@pytest.fixture
def write(tmp_path):
    def write(name, text="case: A\nsteps:\n- intent: Go\n"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    return write


def test_folders_are_searched_for_whatever_may_be_a_case(write, tmp_path):
    cases = [write("a.yaml"), write("b/broken.YML", "csae: [\n- intent: Go"), write("b/c.yaml")]
    other = write("ci.yaml", "jobs:\n  test:\n    steps: []\n")
    for ignored in ("a.script.yaml", ".hidden/d.yaml", "node_modules/e.yaml", "notes.txt"):
        write(ignored)
    data = write("data.yaml", "goal: a datum\n")
    found = find_cases([tmp_path, cases[0]], [data])
    assert (found.cases, found.skipped) == (cases, [other])


@pytest.mark.parametrize(
    ("name", "said"),
    [("empty", "no case here"), ("logni.yaml", 'mean "login.yaml"'), ("a.script.yaml", "a script")],
)
def test_a_selection_with_nothing_to_run_is_an_error(write, tmp_path, name, said):
    write("login.yaml")
    write("empty/data.yaml", "a: b")
    with pytest.raises(InputError, match=said):
        find_cases([tmp_path / name])


def test_cases_with_one_file_name_keep_their_own_scripts(write, tmp_path):
    one, other = (read_case(write(f"{folder}/login.yaml")) for folder in ("en", "zh"))
    scripts = tmp_path / "scripts"
    paths = place_scripts([one, other], scripts, read_script)
    assert paths == [scripts / "en/login.script.yaml", scripts / "zh/login.script.yaml"]
    write("scripts/zh/login.script.yaml", "case: A")
    assert place_scripts([other], scripts, read_script) == paths[1:]


def test_another_cases_script_is_left_alone_but_a_renamed_case_keeps_its_own(write, tmp_path):
    flat = write("scripts/login.script.yaml", "case: Old\nweb:\n- {intent: Go, digest: a}\n")
    renamed = read_case(write("en/login.yaml"))
    stranger = read_case(write("zh/login.yaml", "case: B\nsteps:\n- intent: Stop\n"))
    assert place_scripts([renamed], flat.parent, read_script) == [flat]
    assert place_scripts([stranger], flat.parent, read_script) == [flat.parent / "zh" / flat.name]


def test_two_cases_that_differ_only_by_extension_are_refused(write):
    with pytest.raises(InputError, match="would share"):
        place_scripts([read_case(write("a.yaml")), read_case(write("a.yml"))], None, read_script)


def test_a_goal_has_a_stable_script_name(tmp_path):
    one, again, other = (
        place_scripts([case_of_goal(goal)], tmp_path, read_script) for goal in ("a", "a", "b")
    )
    assert one == again != other


def test_only_files_under_the_cases_folder_are_uploaded(write, tmp_path):
    photo, spaced = write("cases/img/me.png"), write("cases/my cv.pdf")
    outside, folder = write("private.txt"), tmp_path / "cases"
    (folder / "link.txt").symlink_to(outside)
    assert find_uploads("上传img/me.png作为头像", [], folder) == {"img/me.png": photo}
    assert find_uploads("Attach “my cv.pdf”", [], folder) == {"my cv.pdf": spaced}
    assert find_uploads("Upload it", ["../private.txt", "link.txt", str(outside)], folder) == {}
    assert find_uploads("Type the name", ["my cv.pdf"], folder) == {}
