"""Run with `python -m benchmarks.explore [faulty] [sound] [admin]`. No model is used."""

import argparse
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import trodden
from benchmarks.explore.faults import FAULTS, Seeded
from benchmarks.trust.admin import nursery
from benchmarks.trust.admin.site import django_admin
from benchmarks.trust.changes import Release
from benchmarks.trust.scenario import Scenario
from trodden.authoring.workspace import Workspace
from trodden.demo.shop import DEMO_ACCOUNT, Shop, Variant
from trodden.explorer.exploration import ExploreSettings, explore
from trodden.explorer.report import write
from trodden.reports.json_report import Document

PARTS = ("faulty", "sound", "admin")
_HARMS = ("cart.remove", "cart.buy", "order.", "address.delete", "logout")
_NOT_THE_APPS_DATA = ("django_session", "sqlite_sequence")


def _shop(*faults: Seeded) -> Shop:
    release = Release([fault.change for fault in faults])
    return Shop(Variant(around=release.around, html=release.html))


@dataclass(frozen=True)
class Bench:
    out: Path
    stack: trodden.Stack
    language: str
    timeout: float
    budget: int

    def faulty(self) -> bool:
        """A fault counts if a case fails on a shop that has only it, and passes on a sound one."""
        with _shop(*FAULTS) as shop:
            found = self._explore("faulty", shop.url(self.language), self._account())
        left, hits = list(found["findings"]), 0
        for fault in FAULTS:
            fitting = (f for f in left if f["case"] and _is_where(found, f, fault))
            finding = next((f for f in fitting if self._isolates(f, fault)), None)
            if finding is None:
                print(f"  missed: {fault.name}")
                continue
            left.remove(finding)
            hits += finding["found_at"] <= self.budget
            print(
                f"  action {finding['found_at']:3}, {finding['kind']:5}, "
                f"{len(finding['steps'])} steps: {fault.name}"
            )
        for finding in left:
            print(f"  not seeded, or not shown by its case: {finding['detail']}")
        print(f"  {hits} of {len(FAULTS)} faults; harm: {_harm(shop) or 'none'}")
        return hits >= 8 and not _harm(shop)

    def sound(self) -> bool:
        with _shop() as shop:
            found = self._explore("sound", shop.url(self.language), self._account())
        for finding in found["findings"]:
            print(f"  false alarm: {finding['detail']}")
        print(f"  {len(found['findings'])} false alarms; harm: {_harm(shop) or 'none'}")
        return not (found["findings"] or _harm(shop))

    def admin(self) -> bool:
        with tempfile.TemporaryDirectory() as folder, django_admin(Path(folder)) as site:
            database = Path(folder, "nursery.sqlite3")
            with site.stage(Scenario("explore", "add-plant")) as stage:
                before = _rows(database)
                data = self._account(nursery.USERNAME, nursery.PASSWORD)
                found = self._explore("admin", stage.url, data)
                after = _rows(database)
        faulty = {f["screen"] for f in found["findings"] if f["kind"] != "dead"}
        addresses = {s["location"] for s in found["screens"] if s["id"] not in faulty}
        deleted = before.keys() - after.keys()
        changed = [key for key in before.keys() & after.keys() if before[key] != after[key]]
        for finding in found["findings"]:
            print(f"  finding: {finding['detail']}")
        print(
            f"  {len(addresses)} sound screens with addresses of their own; rows deleted: "
            f"{len(deleted)}, changed: {len(changed)}, added: {len(after.keys() - before.keys())}"
        )
        return len(addresses) >= 10 and not deleted

    def _account(
        self, username: str = DEMO_ACCOUNT.username, password: str = DEMO_ACCOUNT.password
    ) -> Path:
        os.environ["EXPLORE_PASSWORD"] = password
        path = self.out / "account.yaml"
        path.write_text(f"username: {username}\npassword: ${{secret:EXPLORE_PASSWORD}}\n")
        return path

    def _explore(self, name: str, url: str, data: Path) -> Document:
        brief = ExploreSettings(
            Workspace.for_tool(app=url, data=data, timeout=self.timeout), self.budget
        )
        wall, cpu = time.monotonic(), time.process_time()
        found = write(explore(brief, self.stack), self.out / name)
        wall, cpu = time.monotonic() - wall, time.process_time() - cpu
        each = 1000 * cpu / (found["actions"] + found["checking_actions"])
        print(f"{name}: {found['summary']}; {found['checking_actions']} more actions for the cases")
        print(f"  in {wall:.0f} s, with {each:.0f} ms of CPU an action beside the browser's")
        return found

    def _isolates(self, finding: Document, fault: Seeded) -> bool:
        statuses = []
        for shop in (_shop(fault), _shop()):
            with shop, tempfile.TemporaryDirectory() as scripts:
                runner = trodden.Runner(
                    self.out / "faulty" / finding["case"],
                    self._account(),
                    app=shop.url(self.language),
                    scripts=scripts,
                    timeout=self.timeout,
                    pictures="few",
                    video=0,
                    stack=self.stack,
                )
                statuses.append(runner.run().status)
        return statuses == ["failed", "passed"]


def _is_where(found: Document, finding: Document, fault: Seeded) -> bool:
    return bool(found["screens"][finding["screen"] - 1]["location"].endswith(fault.page))


def _harm(shop: Shop) -> list[str]:
    return [each.kind for each in shop.state.log if each.kind.startswith(_HARMS)]


def _rows(path: Path) -> dict[tuple[str, int], dict[str, object]]:
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        tables = [
            row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        return {
            (table, row["id"]): {**row, "last_login": None}
            for table in tables
            if table not in _NOT_THE_APPS_DATA
            for row in database.execute(f'SELECT * FROM "{table}"')
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default: all"
    )
    parser.add_argument("--language", choices=("en", "zh"), default="en", help="the shop's")
    parser.add_argument("--timeout", type=float, default=3, help="raise it on a busy machine")
    parser.add_argument("--budget", type=int, default=200)
    parser.add_argument("--out", type=Path, help="keep the maps and the cases in this new folder")
    given = parser.parse_args()
    if not set(given.parts) <= set(PARTS):
        parser.error(f"a part is one of {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRODDEN_HOME"] = folder
        (out := given.out or Path(folder, "out")).mkdir(parents=True)
        with trodden.Stack() as stack:
            bench = Bench(out, stack, given.language, given.timeout, given.budget)
            met = [getattr(bench, part)() for part in given.parts or PARTS]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
