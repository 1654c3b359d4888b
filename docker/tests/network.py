"""A network like Docker's: a bridge, an address for each service, and DNS for their names."""

import socket
import struct
import threading

from programs import run

GATEWAY = "172.18.0.1"
# Players connect from these.
HOMES = ["172.18.0.201", "172.18.0.202"]


class Network:
    def __init__(self, folder):
        self.folder = folder
        self.addresses = {}
        run("ip", "link", "set", "lo", "up")
        run("ip", "link", "add", "bridge0", "up", "type", "bridge")
        for address in [GATEWAY, *HOMES]:
            run("ip", "address", "add", f"{address}/24", "dev", "bridge0")
        self.resolver = folder / "resolv.conf"
        self.resolver.write_text(f"nameserver {GATEWAY}\n")
        run("mount", "--bind", self.resolver, "/etc/resolv.conf")
        listener = socket.socket(type=socket.SOCK_DGRAM)
        listener.bind((GATEWAY, 53))
        threading.Thread(target=self.serve_names, args=[listener], daemon=True).start()

    def inside(self, name):
        """The start of a command that runs at this service's address."""
        namespace = self.folder / f"{name}.net"
        enter = ["nsenter", f"--net={namespace}"]
        if name not in self.addresses:
            address = self.addresses[name] = f"172.18.0.{len(self.addresses) + 2}"
            namespace.touch()
            run("unshare", f"--net={namespace}", "true")
            peer = ["peer", "name", "eth0", "netns", namespace]
            run("ip", "link", "add", f"to-{name}", "up", "master", "bridge0", "type", "veth", *peer)
            run(*enter, "ip", "address", "add", f"{address}/24", "dev", "eth0")
            for device in ["lo", "eth0"]:
                run(*enter, "ip", "link", "set", device, "up")
        return enter

    def serve_names(self, listener):
        while True:
            query, asker = listener.recvfrom(512)
            question = query[12 : query.index(0, 12) + 5]
            address = self.addresses.get(question[1:-5].decode())
            answer = b""
            if address and question[-4:-2] == b"\0\1":
                answer = struct.pack("!HHHIH", 0xC00C, 1, 1, 0, 4) + socket.inet_aton(address)
            flags = 0x8180 if address else 0x8183
            head = query[:2] + struct.pack("!HHHHH", flags, 1, bool(answer), 0, 0)
            listener.sendto(head + question + answer, asker)
