"""Runs `trodden doctor` in this process, and reads what it prints."""

import re

from typer.testing import CliRunner

from trodden.cli import application


def command(*words):
    result = CliRunner().invoke(application(), words, catch_exceptions=False)
    return result.exit_code, result.output


def states(output):
    return {subject: state for state, subject in re.findall(r"^(\w+) +(.+?)  ", output, re.M)}
