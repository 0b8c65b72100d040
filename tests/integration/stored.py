"""What the tests of journals, replays and scores share."""

import resource
import zlib

from harness import Daemon, DaemonTest

# Nothing falls within a test's time, so a real-time game depends on its moves alone.
STILL = 'return { extends = "guideline", levels = { gravity = false } }'

STREAK = """return {
  extends = "guideline",
  state = { locks = 0 },
  on_lock = function(event, state)
    state.locks = state.locks + 1
    return { points = event.points + state.locks * math.random(9) }
  end,
}"""


def without(state, *keys):
    return {key: value for key, value in state.items() if key not in keys}


def position(state):
    """A state less what a copy of the game need not share."""
    return without(state, "game", "status", "clock", "replay", "standing", "applied", "error")


def resealed(text):
    """A journal that was edited, with its seals made right again."""
    magic, *records = text.splitlines()
    lines, seal = [magic], 0
    for record in records:
        body = record.rpartition(" ")[0]
        seal = zlib.crc32(body.encode(), seal)
        lines.append(f"{body} {seal:08x}")
    return "\n".join(lines) + "\n"


class StoreTest(DaemonTest):
    def begin_again(self, **options):
        self.daemon = Daemon(self, **options)
        self.client = self.connect()

    def crash(self):
        self.daemon.kill()
        self.client.close()
        self.begin_again()

    def journal(self, game=1):
        return self.state_dir / f"games/{game}.journal"

    def open_games(self):
        return [game["game"] for game in self.call("games")["games"]]

    def save(self, name="saved.replay", **params):
        self.call("save", path=str(self.home / name), **params)
        return self.home / name

    def load(self, path, **params):
        return self.call("load", path=str(path), **params)

    def denial(self, path):
        """What `verify` says of a file that it must not confirm."""
        result = self.ctl("verify", path, status=1)
        return result.stdout + result.stderr

    def top_out(self):
        while (state := self.move("drop"))["status"] != "over":
            pass
        return state

    def limit_files(self, size=resource.RLIM_INFINITY):
        """To the daemon, the disk is full once a file has that size."""
        resource.prlimit(self.daemon.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
