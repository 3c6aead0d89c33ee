"""A class on a real JupyterHub. docs/class-server.md has the set-up and the method.

python tests/benchmarks/hub.py [STUDENTS]
"""

import asyncio
import contextlib
import json
import os
import re
import secrets
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

GUIDE = Path(__file__).parents[2] / "docs/class-server.md"
LESSON = "mazelab-lessons/02_infinite_loop.ipynb"
TOKEN = secrets.token_hex(16)
MOST_SECONDS = 900
STEPS = 15

# What a trial needs beyond the guide: loopback only, no logins, and no real accounts.
TRIAL = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args += ["--allow-root"]
c.JupyterHub.services = [{{"name": "class", "api_token": "{token}"}}]
scopes = ["admin:users", "servers", "access:servers"]
c.JupyterHub.load_roles = [{{"name": "class", "services": ["class"], "scopes": scopes}}]
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def running_hub(folder):
    """Start a hub with the guide's configuration, and yield its process and address."""
    ports = [free_port() for _ in range(3)]
    (guide,) = re.findall(r"(?ms)^```python\n(.*?)^```", GUIDE.read_text("utf-8"))
    trial = TRIAL.format(ports=ports, folder=folder, token=TOKEN)
    (folder / "jupyterhub_config.py").write_text(guide + trial)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with (folder / "hub.log").open("w") as log:
        hub = psutil.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=folder,
            env={"PATH": path, "HOME": str(folder), "LANG": "C.UTF-8"},
            stdout=log,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + 120
        while "is now running" not in (said := (folder / "hub.log").read_text()):
            assert hub.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.5)
        yield hub, f"127.0.0.1:{ports[0]}"
    except BaseException:
        print((folder / "hub.log").read_text()[-6000:], file=sys.stderr)
        raise
    finally:
        family = [hub, *hub.children(recursive=True)] if hub.poll() is None else []
        hub.terminate()
        for survivor in psutil.wait_procs(family, timeout=60)[1]:
            survivor.kill()


class Student:
    """Sends the requests and kernel messages that a student's browser would."""

    def __init__(self, address, name):
        self.address, self.name = address, name
        self.session = secrets.token_hex(8)
        self.sliders = []

    def request(self, url, body=None):
        return HTTPRequest(
            url,
            "GET" if body is None else "POST",
            {"Authorization": f"token {TOKEN}"},
            None if body is None else json.dumps(body),
            request_timeout=MOST_SECONDS,
        )

    async def fetch(self, path, body=None):
        request = self.request(f"http://{self.address}/{path}", body)
        return json.loads((await AsyncHTTPClient().fetch(request)).body or "null")

    async def log_in(self):
        user = f"hub/api/users/{self.name}"
        await self.fetch(user, {})
        await self.fetch(f"{user}/server", {})
        while not (state := await self.fetch(user))["server"]:
            assert state["pending"], f"The server for {self.name} did not start."
            await asyncio.sleep(1)

    async def open_lesson(self):
        api = f"user/{self.name}/api"
        self.lesson = (await self.fetch(f"{api}/contents/{LESSON}"))["content"]
        wanted = {"path": LESSON, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = (await self.fetch(f"{api}/sessions", wanted))["kernel"]["id"]
        url = f"ws://{self.address}/{api}/kernels/{kernel}/channels"
        self.socket = await websocket_connect(self.request(url))
        await self.send("kernel_info_request", {})

    async def run_lesson(self):
        for cell in self.lesson["cells"]:
            if cell["cell_type"] == "code":
                await self.send(
                    "execute_request", {"code": cell["source"], "silent": False}
                )

    async def step_a_player(self):
        """Move the first player's slider twice a second, and return the waits."""
        waits = []
        for step in range(1, STEPS + 1):
            began = time.perf_counter()
            data = {"method": "update", "state": {"value": step}, "buffer_paths": []}
            replies = await self.send(
                "comm_msg", {"comm_id": self.sliders[0], "data": data}
            )
            assert replies.count("comm_msg") > 1, "The player did not move."
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(max(0, 0.5 - waits[-1]))
        return waits

    async def send(self, kind, content):
        """Send a message to the kernel, and list its kinds of reply until idle."""
        header = {"msg_id": secrets.token_hex(8), "msg_type": kind}
        header |= {"session": self.session, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}}
        message |= {"content": content, "channel": "shell"}
        await self.socket.write_message(json.dumps(message))
        replies = []
        while True:
            received = await self.socket.read_message()
            assert received is not None, f"{self.name} lost the kernel."
            if isinstance(received, bytes):  # A widget's picture.
                replies.append("comm_msg")
                continue
            reply = json.loads(received)
            if reply["parent_header"].get("msg_id") != header["msg_id"]:
                continue
            replies.append(reply["msg_type"])
            said = reply["content"]
            assert reply["msg_type"] != "error", said
            if reply["msg_type"] == "comm_open":
                if said["data"]["state"]["_model_name"] == "IntSliderModel":
                    self.sliders.append(said["comm_id"])
            if said.get("execution_state") == "idle":
                return replies


def megabytes(processes):
    """PSS divides each shared page among its users, so it adds up to the true total."""
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def cpu_seconds(hub):
    return sum(sum(p.cpu_times()[:4]) for p in [hub, *hub.children(recursive=True)])


async def teach(hub, address, size):
    AsyncHTTPClient.configure(None, max_clients=size)
    students = [Student(address, f"student{number}") for number in range(size)]
    base = [hub, *hub.children()]
    for act in "log_in", "open_lesson", "run_lesson", "step_a_player":
        began, cpu = time.perf_counter(), cpu_seconds(hub)
        results = await asyncio.gather(*(getattr(s, act)() for s in students))
        print(
            f"{act}: all done in {time.perf_counter() - began:.0f} s; "
            f"{(cpu_seconds(hub) - cpu) / size:.1f} s of CPU each",
            flush=True,
        )
    waits = [1000 * wait for result in results for wait in result]
    print(
        f"a step: median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms"
    )
    servers = [process for process in hub.children() if process not in base]
    kernels = [kernel for server in servers for kernel in server.children(True)]
    print(f"a student's server: {megabytes(servers) / size:.0f} MB")
    print(f"a student's kernel: {megabytes(kernels) / size:.0f} MB")
    print(f"the hub and its proxy: {megabytes(base):.0f} MB")


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 20
    with tempfile.TemporaryDirectory() as folder, running_hub(Path(folder)) as started:
        asyncio.run(asyncio.wait_for(teach(*started, size), MOST_SECONDS))
