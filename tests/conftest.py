import logging

import pytest
import simcord
from hypothesis import settings

pytest.register_assert_rewrite("tests.limits", "tests.table", "tests.standin")

from tests.limits import check_request  # noqa: E402
from tests.table import Table  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture
async def table(tmp_path, caplog):
    """Fails the test on any error in the log, and on any request past Discord's limits."""
    table = Table(tmp_path)
    table.expected_errors = 0
    try:
        async with simcord.run(table.new_bot(), settle_timeout=60) as env:
            table.seat(env)
            yield table
            requests = list(env.http_requests)
    finally:
        await table.bot.store.close()
    for request in requests:
        check_request(request.method, request.path, request.json)
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(errors) == table.expected_errors, errors
