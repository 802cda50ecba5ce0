"""Run a bot's module, unchanged, against the stand-in: `python launch.py PORT MODULE`."""

import runpy
import sys

import discord
import yarl

_, port, module = sys.argv
discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/gateway")
sys.argv, sys.path[0] = [module], ""
runpy.run_module(module, run_name="__main__")
