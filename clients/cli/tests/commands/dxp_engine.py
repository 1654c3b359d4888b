"""A DamExchange engine that knows no rules: dxp_engine.py listen|connect PORT ANSWER...

It gives the next answer whenever it is to move, and notes what it hears in the file `heard`.
"""

import socket
import sys

way, port, *answers = sys.argv[1:]
if way == "listen":
    listener = socket.create_server(("127.0.0.1", int(port)))
    print("listening on", listener.getsockname()[1], flush=True)
    peer, _ = listener.accept()
else:
    peer = socket.create_connection(("127.0.0.1", int(port)))
print("more output than a pipe holds\n" * 5000, flush=True)


def send(message: str) -> None:
    for byte in message.encode() + b"\0":
        peer.sendall(bytes([byte]))


is_playing = False
while message := b"".join(iter(lambda: peer.recv(1) or b"\0", b"\0")).decode():
    with open("heard", "a") as heard:
        print(message, file=heard)
    if message[0] == "E" and is_playing:
        is_playing = False
        send("E0" + message[2])
    if message[0] not in "RM":
        continue
    answer = answers.pop(0)
    if message[0] == "R":
        send("Cno time" if answer == "refuse" else "Cgood luck")
        send(f"A{'Mock':32}{2 if answer == 'refuse' else 0}")
    is_playing = not answer.startswith("E")
    if answer == "crash":
        sys.exit("out of memory")
    if answer == "flood":
        peer.sendall(b"C" * 10_000)
    elif answer not in ("hang", "refuse"):
        send(answer)
