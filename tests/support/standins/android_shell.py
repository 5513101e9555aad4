"""The commands of an Android device's shell, answering as the real ones do."""

import hashlib
import shlex
import time
from datetime import datetime

from tests.support.standins.phone import APP

JAR = "/data/local/tmp/u2.jar"
ACTIVITIES = {
    ".MainActivity": None,
    ".LoginActivity": "login",
    ".SplashActivity": None,
    ".AccountActivity": "login",
}
_FORWARDS = {".SplashActivity": ".MainActivity", ".AccountActivity": ".LoginActivity"}
_KNOWN = ("android.permission.CAMERA", "android.permission.POST_NOTIFICATIONS")


class Shell:
    def __init__(self, adb):
        self.adb, self.phone = adb, adb.phone
        self.history = []
        self.forbids_clear = self.may_mock = False
        self.auto_rotate = True
        self.install_failure = ""
        """What `pm install` says in place of Success, for as long as a build is installed."""

    def run(self, line):
        """Any operator but the `;` before the exit marker means that quoting failed."""
        command, marker, _ = line.rpartition("; echo X4EXIT:$?")
        lexer = shlex.shlex(command if marker else line, posix=True, punctuation_chars=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        words = list(lexer)
        self.history.append(words)
        reply = None if set(words) & {";", "&", "&&", "|", "(", ">"} else self._answer(words)
        if reply is None:
            self.phone.unknown.append(line)
            reply = 127, f"/system/bin/sh: {words[0]}: inaccessible or not found"
        status, text = reply if isinstance(reply, tuple) else (0, reply)
        return (f"{text}\n" if text else "") + (f"X4EXIT:{status}\n" if marker else "")

    def log_lines(self, words, start=0):
        since = float(words[words.index("-T") + 1])
        buffers = {words[at + 1] for at, word in enumerate(words) if word == "-b"}
        return [
            f"{datetime.fromtimestamp(line.time):%m-%d %H:%M:%S.%f}"[:-3]
            + f" {line.pid:5} {line.pid:5} I {line.tag}: {line.message}"
            for line in self.phone.log[start:]
            if line.time >= since and line.buffer in buffers and f"{line.tag}:S" not in words
        ]

    def _answer(self, words):
        phone = self.phone
        match words:
            case ["toybox", "md5sum", path]:
                data = self.adb.files.get(path)
                return f"{hashlib.md5(data).hexdigest()}  {path}" if data else (1, "No such file")
            case ["date", "+%s.%N"]:
                return f"{time.time():.9f}"
            case ["pidof", package]:
                return str(phone.pid) if package == APP and phone.pid else (1, "")
            case ["pkill", "-f", "[c]om.wetest.uia2.Main"]:
                self.adb.automator.kill()
                return ""
            case ["wm", "dismiss-keyguard"]:
                return ""
            case ["rm", "-f", path]:
                self.adb.files.pop(path, None)
                return ""
            case ["logcat", "-d", *_]:
                return "\n".join(self.log_lines(words, -phone.profile.log_lines))
            case ["settings", "get", "secure", "default_input_method"]:
                return f"{phone.profile.keyboard}/.Keys"
            case ["settings", "get", "system", "accelerometer_rotation"]:
                return str(int(self.auto_rotate))
            case ["dumpsys", "input_method"]:
                return f"  mShowRequested=true mInputShown={str(phone.keyboard).lower()}"
            case ["dumpsys", "connectivity"]:
                return f"Active default network: {100 if phone.online else 'none'}"
            case ["dumpsys", "package", _]:
                return self._package()
            case ["cmd", "package", "query-activities", "--brief", "-a", _, "-c", _, _]:
                names = ["leakcanary.internal.activity.LeakLauncherActivity", ".SplashActivity"]
                found = names[not phone.profile.leak_canary :]
                return f"{len(found)} activities found:" + "".join(
                    f"\n  Activity #{at}:\n    priority=0 isDefault=false\n    {APP}/{name}"
                    for at, name in enumerate(found)
                )
            case ["getprop", "persist.sys.timezone"]:
                return phone.state["zone"]
            case ["appops", "set", "com.android.shell", "android:mock_location", mode]:
                self.may_mock = mode == "allow"
                return ""
            case ["content", "call", "--uri", _, "--method", "scan_file", "--arg", _]:
                phone.media = {p: data for p, data in self.adb.files.items() if "/Download/" in p}
                return "Result: Bundle[{}]"
            case [
                "am",
                "broadcast",
                "-a",
                "android.intent.action.MEDIA_SCANNER_SCAN_FILE",
                "-d",
                _,
            ]:
                return "Broadcast completed: result=0"
            case ["cmd", *rest]:
                return self._cmd(rest)
            case ["pm", *rest]:
                return self._pm(rest)
            case ["am", *rest]:
                return self._am(rest)
        return None

    def _package(self):
        """Up to Android 9 a permission that was simply granted has no flags."""
        lines = ["    install permissions:", "      android.permission.INTERNET: granted=true"]
        lines += ["    User 0: installed=true", "      runtime permissions:"]
        for name, granted in self.phone.permissions.items():
            bare = granted and self.phone.profile.sdk < 29
            flags = "" if bare else ", flags=[ USER_SET|USER_SENSITIVE_WHEN_GRANTED]"
            lines.append(
                f"        android.permission.{name}: granted={str(granted).lower()}{flags}"
            )
        lines += ["    User 10: installed=true", "      runtime permissions:"]
        return "\n".join([*lines, "        android.permission.READ_SMS: granted=true, flags=[ ]"])

    def _cmd(self, words):
        state = self.phone.state
        match words:
            case ["uimode", "night", *wanted]:
                state["dark"] = wanted == ["yes"] if wanted else state["dark"]
                return f"Night mode: {'yes' if state['dark'] else 'no'}"
            case ["alarm", "set-timezone", zone]:
                state["zone"] = zone if zone in ("UTC", "Asia/Tokyo") else "GMT"
            case ["locale", "set-app-locales", _, "--locales", locale]:
                state["locale"] = locale
            case ["location", "providers", *_] if not self.may_mock:
                return 255, "java.lang.SecurityException: not allowed to perform MOCK_LOCATION"
            case ["location", "providers", "set-test-provider-location", _, "--location", place]:
                state["place"] = tuple(map(float, place.split(",")))
            case ["location", "providers", "remove-test-provider", _]:
                state["place"] = None
            case ["location", "providers", "add-test-provider" | "set-test-provider-enabled", *_]:
                pass
            case _:
                return None
        return ""

    def _pm(self, words):
        phone = self.phone
        match words:
            case ["path", package]:
                there = package == APP and phone.installed
                return f"package:/data/app/{APP}/base.apk" if there else (1, "")
            case ["uninstall", _]:
                self._pm(["clear", APP])
                phone.installed = False
                return "Success"
            case ["install", *_] if self.install_failure and phone.installed:
                return 1, f"Failure [{self.install_failure}]"
            case ["install", "-r", "-t", "-d", path]:
                if not self.adb.files[path].startswith(b"PK"):
                    return 1, "Failure [INSTALL_PARSE_FAILED_NOT_APK: Failed to parse]"
                phone.installed = True
                return "Success"
            case ["clear", _] if self.forbids_clear:
                return 255, "java.lang.SecurityException: PID 9 lacks CLEAR_APP_USER_DATA"
            case ["clear", _]:
                phone.stop()
                phone.app.clear_data()
                phone.permissions.clear()
                phone.state["locale"] = ""
                return "Success"
            case ["grant" | "revoke" as verb, _, name] if name in _KNOWN:
                phone.permissions[name.rpartition(".")[2]] = verb == "grant"
                return ""
            case ["grant", _, name]:
                return 255, f"java.lang.IllegalArgumentException: Unknown permission: {name}"
            case ["clear-permission-flags", *_] if phone.profile.sdk < 30:
                return 1, "Error: unknown command 'clear-permission-flags'"
            case ["clear-permission-flags", _, name, "user-set", "user-fixed"]:
                del phone.permissions[name.rpartition(".")[2]]
                return ""
        return None

    def _am(self, words):
        """`am` exits with 0 even when it fails."""
        match words:
            case ["force-stop", _]:
                self.phone.stop()
                return ""
            case ["start", "-W", *options, "-n", component]:
                self.phone.arguments = options[4:]
                activity = component.partition("/")[2].removeprefix(APP)
                if activity not in ACTIVITIES:
                    return f"Error type 3\nError: Activity class {{{component}}} does not exist."
                self.phone.launch(ACTIVITIES[activity])
                shown = _FORWARDS.get(activity, activity)
                return f"Starting: Intent {{ }}\nStatus: ok\nActivity: {APP}/{shown}\nComplete"
            case ["start", "-a", "android.intent.action.VIEW", "-d", url, _]:
                if self.phone.open_link(url):
                    return f"Starting: Intent {{ dat={url} }}"
                return "Error: Activity not started, unable to resolve Intent"
        return None
