import pytest

from trodden.errors import InputError
from trodden.suites.options import resolve_options


def sent(project="none", **flags):
    return list(resolve_options(project, **flags).for_executor().sign_in_hosts)


def test_a_flag_beats_the_variable_which_beats_the_project_file(tmp_path, monkeypatch):
    project = tmp_path / "trodden.yaml"
    project.write_text("sign_in_hosts: [SSO.Example.com, '*.bücher.example:8443']\n", "utf-8")
    assert sent(project) == ["sso.example.com", "*.xn--bcher-kva.example:8443"]
    monkeypatch.setenv("TRODDEN_SIGN_IN_HOST", "localhost:9000 [::1]")
    assert sent(project) == ["localhost:9000", "[::1]"]
    assert sent(project, sign_in_hosts=("id.example.org",)) == ["id.example.org"]


@pytest.mark.parametrize("host", ["*", "*.com", "a.example:0", "me@a.example", "a.example/in"])
def test_what_is_no_host_is_refused(host):
    with pytest.raises(InputError, match="--sign-in-host takes a host"):
        sent(sign_in_hosts=(host,))


def test_an_address_in_the_project_file_is_answered_with_its_host(tmp_path):
    project = tmp_path / "trodden.yaml"
    project.write_text("sign_in_hosts:\n  - https://id.example.org/login\n")
    with pytest.raises(InputError, match=r"trodden.yaml:2.*; write id\.example\.org$"):
        sent(project)
