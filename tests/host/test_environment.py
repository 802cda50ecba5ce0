from pathlib import Path

import pytest

from bot.app.services import Settings
from bot.host import environment
from bot.text.refusal import Refusal


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in (
        "DISCORD_TOKEN",
        "HARDTACK_DATA_DIR",
        "HARDTACK_SHARD_COUNT",
        "HARDTACK_SHARD_IDS",
        "HARDTACK_LOG_LEVEL",
        "HARDTACK_PRIVACY_URL",
    ):
        monkeypatch.delenv(name, raising=False)

    def load(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return environment.load(tmp_path / ".env")

    return load


def test_the_example_file_gives_the_defaults(load):
    assert load((Path(__file__).parents[2] / ".env.example").read_text(encoding="utf-8")) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(load, encoding):
    text = 'DISCORD_TOKEN = "abc"\r\nhardtack_data_dir=données\r\n'
    text += "HARDTACK_SHARD_COUNT=4\r\nHARDTACK_SHARD_IDS=2, 0\r\n"
    assert load(text, encoding) == Settings("abc", Path("données"), 4, [0, 2])


def test_the_environment_wins_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("HARDTACK_LOG_LEVEL", "debug")
    loaded = load("DISCORD_TOKEN=abc\nHARDTACK_LOG_LEVEL=ERROR")
    assert (loaded.token, loaded.log_level) == ("abc", "DEBUG") and "abc" not in repr(loaded)


@pytest.mark.parametrize(
    "text",
    [
        "HARDTACK_SHARD_COUNT=two",
        "HARDTACK_SHARD_COUNT=0",
        "HARDTACK_SHARD_IDS=0",
        "HARDTACK_SHARD_IDS=2\nHARDTACK_SHARD_COUNT=2",
        "HARDTACK_LOG_LEVEL=loud",
        'HARDTACK_DATA_DIR="C:\\new\\table"',
        "HARDTACK_PRIVACY_URL=ask me",
    ],
)
def test_a_bad_setting_is_named(load, text):
    with pytest.raises(Refusal, match=text.partition("=")[0]):
        load(text)
