import stat

import pytest

from benchmarks.pool.counters import Counters
from device_agent.settings import AgentSettings
from executor_svc.runs.settings import ExecutorSettings
from trodden.errors import InputError
from trodden.hosting.services import read_settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ann:Plover-7@db/runs"),
        ("STORE_KEY", "Plover-7"),
        ("EVIDENCE", "gs://bucket"),
        ("KEEP_DAYS", "nan"),
        ("QUEUE_LIMIT", "0"),
        ("AGENT_DEVICES", "andriod://R5"),
        ("AGENT_DEVICES", ","),
        ("ADVERTISE", "lab-3"),
        ("BROWSER_SLOTS", "many"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret(monkeypatch, name, value):
    monkeypatch.setenv(f"TRODDEN_{name}", value)
    with pytest.raises(InputError, match=f"TRODDEN_{name}: ") as caught:
        read_settings(ExecutorSettings)
        read_settings(AgentSettings)
    assert "Plover" not in str(caught.value)


def test_sqlite_gets_a_private_key_that_lasts_and_postgres_must_be_given_one(tmp_path):
    assert ExecutorSettings().setup(tmp_path).keys == ExecutorSettings().setup(tmp_path).keys
    assert stat.S_IMODE((tmp_path / "store.key").stat().st_mode) == 0o600
    with pytest.raises(OSError, match="TRODDEN_STORE_KEY"):
        ExecutorSettings(database_url="postgresql://db/runs").setup(tmp_path)


async def test_an_agent_offers_what_it_is_told_to_under_its_labels():
    devices = "android://#phone, android://b#tablet+os=14, android://gone/, ios://mac:8100"
    offer = AgentSettings(agent_devices=devices, agent_labels="berlin").offer()
    found = await offer.find(Counters("ab", None))

    assert [(device.url, list(device.labels), device.problem) for device in found] == [
        ("android://a", ["berlin", "phone"], ""),
        ("android://b", ["berlin", "os=14", "phone", "tablet"], ""),
        ("android://gone", ["berlin", "phone"], "It is not attached."),
        ("ios://mac:8100", ["berlin"], ""),
    ]
