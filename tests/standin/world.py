"""Who and what is on the stand-in, in the shapes that Discord sends."""

import itertools

TOKEN = "stand-in.token"
APPLICATION, GM, PLAYER = 900, 701, 702
MANAGE_SERVER, CAN_POST, EPHEMERAL = 32, 3072, 64
PATIENCE = 180
# How long discord.py need wait for another server before it is ready. The stand-in sends them all at once.
LAST_GUILD = 0.5
JOINED = "2026-01-01T00:00:00+00:00"

ids = itertools.count(1 << 60)


def server_id(number):
    """Server `number` belongs to shard `number % count`."""
    return (1_000_000 + number) << 22


def user_of(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def channel_of(server, number=1):
    channel_id = str(server + number)
    return {"id": channel_id, "type": 0, "name": "wilds", "position": 0, "permission_overwrites": []}


def role_of(role_id, name):
    colors = {"primary_color": 0}
    return {"id": str(role_id), "name": name, "permissions": str(CAN_POST), "position": 0, "colors": colors}


def guild_of(server):
    return {
        "id": str(server),
        "name": "Server",
        "unavailable": False,
        "roles": [role_of(server, "@everyone")],
        "channels": [channel_of(server), channel_of(server, 2)],
        "members": [{"user": user_of(APPLICATION), "roles": [], "joined_at": JOINED, "flags": 0}],
    }
