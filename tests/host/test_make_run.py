"""What `make run` installs, with a pip that only takes notes and a bot that does not start."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.standin.process import ROOT

pytestmark = pytest.mark.skipif(
    not shutil.which("make") or sys.platform == "win32", reason="needs POSIX make"
)

PIP = 'for last; do :; done; echo "install $last" >> notes'
PYTHON = f'if [ "$1" = -m ]; then echo "$*" >> notes; else exec "{sys.executable}" "$@"; fi'


def make_run(folder, settings):
    (folder / ".env").write_text(settings)
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)}
    subprocess.run(["make", "run"], cwd=folder, env=environment, check=True, capture_output=True)
    return (folder / "notes").read_text().splitlines()


@pytest.fixture
def checkout(tmp_path):
    for name in ("Makefile", "pyproject.toml", "requirements.txt", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tools := tmp_path / ".venv" / "bin").mkdir(parents=True)
    for name, script in {"pip": PIP, "python": PYTHON}.items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o700)
    return tmp_path


@pytest.mark.parametrize("settings", ["DISCORD_TOKEN=a.b", "DISCORD_TOKEN=a.b\nHARDTACK_LOG_LEVEL=loud"])
def test_a_host_with_a_token_gets_only_the_bot(checkout, settings):
    assert make_run(checkout, settings) == ["install .", "-m bot start"]


def test_the_local_table_is_installed_once_when_there_is_no_token(checkout):
    make_run(checkout, "DISCORD_TOKEN=")
    assert make_run(checkout, "") == ["install .", "install .[demo]", "-m bot start", "-m bot start"]
