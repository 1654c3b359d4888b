"""Acts a compose file out, from what `docker-compose config` makes of it.

The hall runs from the built image. Caddy, PostgreSQL and NATS are this machine's programs.
"""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

from files import configure
from programs import eventually, run, signal_innermost, succeeds

# Docker kills a container this long after its SIGTERM.
GRACE = 10


class Image:
    def __init__(self, name):
        self.container = run("buildah", "from", "--pull-never", name).decode().strip()
        self.root = Path(run("buildah", "mount", self.container).decode().strip())
        self.name = name
        inspected = json.loads(run("buildah", "inspect", "--type", "image", name))
        self.config = inspected["Docker"]["config"]
        self.environment = dict(entry.split("=", 1) for entry in self.config["Env"])

    def new_volume(self, path):
        run("cp", "--archive", self.root / "data", path)
        return path

    def remove(self):
        run("buildah", "rm", self.container)


class Stack:
    def __init__(self, folder, network, image):
        self.folder, self.network, self.image = folder, network, image
        self.services, self.processes = {}, {}

    def up(self, settings):
        self.services = configure(self.folder, settings)["services"]
        for name in self.services:
            self.start(name)

    def start(self, name):
        if name in self.processes:
            return
        service = self.services[name]
        for needed in service.get("depends_on", {}):
            self.start(needed)
        with (self.folder / f"{name}.log").open("ab") as log:
            command, environment = self.launcher(name)
            self.processes[name] = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        eventually(f"{name} to be healthy", lambda: self.is_healthy(name))

    def is_healthy(self, name):
        assert self.processes[name].poll() is None, f"{name} has exited: {self.log(name)}"
        service = self.services[name]
        if "build" in service:
            command, environment = self.in_image(name, self.image.config["Healthcheck"]["Test"][1:])
            return succeeds(*command, env=environment)
        test = service.get("healthcheck", {}).get("test", ["CMD", "true"])
        return succeeds(*self.network.inside(name), *test[1:])

    def stop(self, name, how=signal.SIGTERM):
        """Gives the exit status of a hall."""
        process = self.processes.pop(name)
        signal_innermost(process, how)
        return process.wait(GRACE)

    def kill(self):
        for name, process in reversed(list(self.processes.items())):
            if "build" in self.services[name] and process.poll() is None:
                self.stop(name, signal.SIGKILL)
            process.terminate()
            process.wait()
        for log in self.folder.glob("*.log"):
            print(f"--- {log.name}\n{log.read_text()[-3000:]}")

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def execute(self, name, *arguments, **options):
        """`docker compose exec`, or with the entry point in front `docker compose run`."""
        command, environment = self.in_image(name, arguments)
        return run(*command, env=environment, **options)

    def volume(self, name, target):
        mounts = self.services[name].get("volumes", [])
        mount = next((mount for mount in mounts if mount["target"] == target), None)
        return self.folder / (mount["source"] if mount else f"{name}.anonymous")

    def launcher(self, name):
        service, config = self.services[name], self.image.config
        if "build" in service:
            return self.in_image(
                name, config["Entrypoint"] + (service.get("command") or config["Cmd"])
            )
        program = service["image"].split("/")[-1].split(":")[0]
        environment = {"PATH": os.environ["PATH"], **service.get("environment", {})}
        command = {"caddy": self.caddy, "postgres": self.postgres, "nats": self.nats}[program]
        return self.network.inside(name) + command(name, environment), environment

    def in_image(self, name, command):
        """As PID 1, as the image's user, on its read-only root."""
        root, data = self.folder / f"{name}.root", self.volume(name, "/data")
        if not data.exists():
            self.image.new_volume(data)
        if not root.exists():
            run("cp", "--archive", self.image.root, root)
            shutil.copy(self.network.resolver, root / "etc")
            # Every container runtime adds these. A static build takes its secrets from them.
            (root / "dev").mkdir(exist_ok=True)
            run("cp", "--archive", "/dev/null", "/dev/random", "/dev/urandom", root / "dev")
            run("mount", "--bind", "-o", "ro", root, root)
            run("mount", "--bind", data, root / "data")
        uid, gid = self.image.config["User"].split(":")
        jail = [
            "unshare",
            "--pid",
            "--fork",
            f"--root={root}",
            f"--setuid={uid}",
            f"--setgid={gid}",
        ]
        environment = self.image.environment | self.services[name]["environment"]
        return [*self.network.inside(name), *jail, *command], environment

    def caddy(self, name, environment):
        environment["XDG_DATA_HOME"] = environment["XDG_CONFIG_HOME"] = self.volume(name, "/data")
        return [
            "caddy",
            "run",
            "--adapter=caddyfile",
            "--config",
            self.volume(name, "/etc/caddy/Caddyfile"),
        ]

    def nats(self, name, _environment):
        return self.services[name]["command"]

    def postgres(self, name, environment):
        programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        data, password = self.volume(name, "/var/lib/postgresql/data"), self.folder / "password"
        as_postgres = ["setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"]
        server = [*as_postgres, programs / "postgres"]
        if not data.exists():
            data.mkdir()
            shutil.chown(data, "postgres")
            password.write_text(environment["POSTGRES_PASSWORD"])
            account = ["--username", environment["POSTGRES_USER"], "--pwfile", password]
            run(
                *as_postgres,
                programs / "initdb",
                "--encoding=UTF8",
                "--no-sync",
                *account,
                data,
                cwd="/",
            )
            (data / "pg_hba.conf").write_text("host all all all scram-sha-256\n")
            creation = f"CREATE DATABASE {environment['POSTGRES_DB']}\n".encode()
            run(*server, "--single", "-D", data, "postgres", input=creation, cwd="/")
        return [*server, "-D", data, "-h", "*", "-k", ""]
