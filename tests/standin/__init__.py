"""A stand-in for Discord on loopback, and what its users do, for driving a real bot process."""

import asyncio
import socket
import time
from contextlib import asynccontextmanager

import orjson
from aiohttp import web

from tests.standin.api import Api
from tests.standin.exchange import Exchange
from tests.standin.gateway import Gateway
from tests.standin.process import launch
from tests.standin.world import (
    APPLICATION,
    GM,
    JOINED,
    MANAGE_SERVER,
    PATIENCE,
    TOKEN,
    channel_of,
    ids,
    role_of,
    server_id,
    user_of,
)


class Role(int):
    """A role's id, as a command's option."""


class Discord:
    def __init__(self, folder, servers, port, forked):
        self.folder, self.data_dir, self.port = folder, folder / "data", port
        self.servers = [server_id(number) for number in range(servers)]
        self.gateway = Gateway(lambda: self.servers, port)
        self.api = Api(self.gateway.url)
        self.processes, self._forked = [], forked
        self.roles = {}  # by user

    async def spawn(self, *args, **options):
        """Takes what `launch` does, and does not wait for the bot to connect."""
        log = self.folder / f"process-{next(ids)}.log"
        settings = {"DISCORD_TOKEN": TOKEN, "HARDTACK_DATA_DIR": str(self.data_dir), "forked": self._forked}
        self.processes.append(await launch(self.port, log, self.folder, *args, **settings | options))
        return self.processes[-1]

    async def start(self, *args, **kwargs):
        self.gateway.connected.clear()
        bot = await self.spawn(*args, **kwargs)
        waits = [asyncio.create_task(self.gateway.connected.wait()), asyncio.create_task(bot.process.wait())]
        await asyncio.wait(waits, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        assert self.gateway.connected.is_set(), bot.log
        return bot

    def _option(self, name, value, resolved, focused):
        if isinstance(value, bytes):
            upload = str(next(ids))
            self.api.uploads[upload], url = value, f"http://127.0.0.1:{self.port}/uploads/{upload}"
            file = {"id": upload, "filename": "file", "size": len(value), "url": url, "proxy_url": url}
            resolved.setdefault("attachments", {})[upload] = file
            return {"name": name, "type": 11, "value": upload}
        if isinstance(value, Role):
            resolved["roles"] = {str(value): role_of(value, "GM")}
            return {"name": name, "type": 8, "value": str(value)}
        return {
            "name": name,
            "type": {str: 3, int: 4, bool: 5}[type(value)],
            "value": value,
            "focused": name == focused,
        }

    def _interaction(self, kind, data, server, channel, user):
        number, server = next(ids), self.servers[0] if server is None else server
        payload = {
            "id": str(number), "application_id": str(APPLICATION), "type": kind, "token": f"secret-{number}",
            "version": 1, "data": data, "attachment_size_limit": 10 << 20, "locale": "en-US",
        }  # fmt: skip
        if not server:
            return payload | {
                "user": user_of(user),
                "channel": {"id": "5", "type": 1, "recipients": [user_of(user)]},
            }
        member = {"user": user_of(user), "roles": [], "joined_at": JOINED, "flags": 0}
        member["roles"] = [str(role) for role in self.roles.get(user, ())]
        member["permissions"] = str(MANAGE_SERVER if user == GM else 0)
        return payload | {"guild_id": str(server), "channel": channel_of(server, channel), "member": member}

    def command(self, command, /, *, server=None, channel=1, user=GM, focused=None, **options):
        """`server=0` is a direct message. Nothing is sent until `deliver`."""
        resolved, (name, *path) = {}, command.split()
        nested = [self._option(option, value, resolved, focused) for option, value in options.items()]
        for depth, part in enumerate(reversed(path)):
            nested = [{"name": part, "type": 1 + depth, "options": nested}]
        data = {"id": "1", "name": name, "type": 1, "options": nested, "resolved": resolved}
        return Exchange(self._interaction(4 if focused else 2, data, server, channel, user))

    def button(self, custom_id, *, server=None, channel=1, user=GM):
        data = {"custom_id": custom_id, "component_type": 2}
        return Exchange(self._interaction(3, data, server, channel, user))

    async def deliver(self, exchange):
        self.api.exchanges[exchange.payload["token"]] = exchange
        exchange.sent_at = time.perf_counter()
        await self.gateway.dispatch(
            int(exchange.payload.get("guild_id", 0)), "INTERACTION_CREATE", exchange.payload
        )
        return exchange

    async def slash(self, command, /, **options):
        return await (await self.deliver(self.command(command, **options)))

    async def press(self, custom_id, **where):
        return await (await self.deliver(self.button(custom_id, **where)))

    async def submit(self, opened, entries, *, server=None, channel=1, user=GM):
        """`entries` are by label. Other fields are left out, and so unchanged."""
        [form] = opened.messages
        fields = {row["label"]: row["component"] for row in form["components"]}
        rows = [{"type": 18, "component": fields[label] | {"value": text}} for label, text in entries.items()]
        data = {"custom_id": form["custom_id"], "components": rows}
        return await (await self.deliver(Exchange(self._interaction(5, data, server, channel, user))))

    async def export(self, server=None):
        [data] = (await self.slash("party export", server=server)).files.values()
        return orjson.loads(data)


@asynccontextmanager
async def stand_in(folder, servers=2, forked=False):
    listener = socket.create_server(("127.0.0.1", 0))
    discord = Discord(folder, servers, listener.getsockname()[1], forked)
    app = web.Application(client_max_size=11 << 20, middlewares=[discord.api.global_limit])
    app.add_routes([web.get("/gateway", discord.gateway.serve), *discord.api.routes()])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    try:
        yield discord
    finally:
        for process in discord.processes:
            await process.kill()
        await runner.cleanup()
