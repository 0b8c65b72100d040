"""A daemon or a Redis in a scratch folder, and the load client."""

import json
import os
import resource
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable

from measure import BUILD, output, peer

LOAD = BUILD / "tests/bench/load"
CORES = sorted(os.sched_getaffinity(0))

# Eight rows, so that a state is as long as in the middle of a game.
STACK = "/".join("#" * hole + "." + "#" * (9 - hole) for hole in (3, 7, 0, 5, 9, 2, 6, 1))


def request(method: str, **params: object) -> str:
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return json.dumps(message, separators=(",", ":"))


class Server:
    def __init__(self, path: Path, process: "subprocess.Popen[bytes]") -> None:
        self.path = path
        self.pid = process.pid
        self.socket = socket.socket(socket.AF_UNIX)
        while self.socket.connect_ex(str(path)) != 0:
            if process.poll() is not None:
                raise RuntimeError(f"{process.args!r} did not start")
            time.sleep(0.01)
        self.input = self.socket.makefile("rb")

    def send(self, line: str) -> bytes:
        """Returns the reply unparsed, which takes no time to speak of."""
        self.socket.sendall(line.encode() + b"\n")
        reply = self.input.readline()
        if not reply or b'"error":' in reply:
            raise RuntimeError(f"{line[:80]}: {reply[:300]!r}")
        return reply

    def ask(self, line: str) -> Any:
        return json.loads(self.send(line))["result"]

    def trips(self, lines: Iterable[str], depth: int, count: int) -> Callable[[], float]:
        """A trial that gives the median microseconds for one of the lines."""
        with tempfile.NamedTemporaryFile("w", dir=self.path.parent, delete=False) as script:
            script.writelines(line + "\n" for line in lines)
        return lambda: float(output(LOAD, "trips", self.path, script.name, depth, count)) / 1000

    def status(self, field: str) -> list[int]:
        """A figure from the kernel's account of each thread."""
        files = Path(f"/proc/{self.pid}/task").glob("*/status")
        return [int(file.read_text().partition(f"\n{field}:")[2].split()[0]) for file in files]


@contextmanager
def serving(path: Path, *command: object) -> Iterator[Server]:
    """Keeps the server to one core and its clients to another, which steadies the times."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, CORES[-1:])
    with subprocess.Popen([str(word) for word in command], cwd=path.parent,
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            os.sched_setaffinity(0, CORES[:1])
            server = Server(path, process)
            with server.socket, server.input:
                yield server
        finally:
            process.kill()
            os.sched_setaffinity(0, before)


@contextmanager
def tetrisd(scratch: Path) -> Iterator[Server]:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    path = folder / "socket"
    with serving(path, BUILD / "tetrisd", "--socket", path, "--state-dir", folder) as server:
        yield server


@contextmanager
def redis(scratch: Path) -> Iterator[Server]:
    path = scratch / "redis"
    with serving(path, peer("redis-server"), "--port", 0, "--unixsocket", path,
                 "--save", "") as server:
        yield server


def record_an_hour(daemon: Server, path: Path) -> None:
    """Two pieces a second and six moves a piece. They are all O, which needs no skill to last."""
    pieces = 7200
    ways = [["wall_left"], ["wall_right"], ["wall_left", "right", "right"],
            ["wall_right", "left", "left"], ["down"]]
    daemon.send(f"new guideline mode=zen clock=manual seed=1 board={STACK} "
                f"queue={'O' * pieces}")
    lines = []
    for way in ways:
        for moves in (["press:cw"], ["release:cw"], way, ["press:down"], ["release:down"],
                      ["drop"]):
            lines += [request("move", moves=moves, quiet=True), request("tick", frames=5)]
    daemon.trips(lines, len(lines), len(lines) * pieces // len(ways))()
    state = daemon.ask("state")
    if (state["frame"], state["pieces"]) != (216000, pieces):
        raise RuntimeError(f"the hour went wrong: {state}")
    daemon.send(request("save", path=str(path)))
