"""Plays one match of any game, knowing no rules: python tiny_bot.py ws://127.0.0.1:8080/ws junqi"""

import json
import random
import sys

from websockets.sync.client import connect

with connect(sys.argv[1], proxy=None, max_size=None) as socket:
    socket.send(json.dumps({"type": "hello", "protocol": 1, "name": "Tiny", "bot": True}))
    socket.send(json.dumps({"type": "seek", "game": sys.argv[2]}))
    for message in map(json.loads, socket):
        on = {"match": message.get("match")}
        if message["type"] == "error" and not on["match"]:
            sys.exit(message["message"])
        if message.get("result"):
            print(message["match"], message["you"], json.dumps(message["result"]))
            break
        if message.get("status") == "setup" and not message["ready"][message["you"]]:
            socket.send(json.dumps({"type": "setup", "layout": "random", **on}))
        if message.get("legal"):
            move = random.choice(message["legal"])
            socket.send(json.dumps({"type": "move", "move": move, "step": message["step"], **on}))
