"""The listener and its connections: starting, stopping, and clients that behave badly."""

import contextlib
import json
import os
import resource
import select
import signal
import socket
import stat
import threading
from pathlib import Path

from harness import OVER_LIMIT, PATIENCE, Daemon, DaemonTest, ScratchTest, is_running, wait_for


def scheduling(pid):
    """The process's state letter, and how often it has gone to sleep."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text()
                  .splitlines())
    return status["State"].split()[0], int(status["voluntary_ctxt_switches"])


def wait_until_asleep(pid):
    """A daemon that spins or keeps a fixed tick is never seen in the same sleep for this long."""
    seen = []

    def still():
        seen.append(scheduling(pid))
        return seen[-1][0] == "S" and seen[-10:] == seen[-1:] * 10

    wait_for(still, "the daemon to sleep")


class Connections(DaemonTest):
    def test_every_reply_arrives_after_the_writing_side_closes(self):
        self.new()

        def write():
            self.client.send("\n".join(json.dumps({"id": i, "method": "state"})
                                       for i in range(3000)))
            self.client.socket.shutdown(socket.SHUT_WR)

        writer = threading.Thread(target=write)
        writer.start()
        self.addCleanup(writer.join)
        self.assertEqual([reply["id"] for reply in iter(self.client.receive, None)],
                         list(range(3000)))

    def test_request_in_pieces_holds_nobody_up(self):
        other = self.connect()
        for letter in '{"id":1,"method":"hello"}':
            self.client.send(letter)
            other.call("hello")
        self.assertEqual(self.client.ask("")["id"], 1)

    def test_client_that_never_reads_is_no_longer_read(self):
        self.new()
        deaf = self.connect().socket
        deaf.setblocking(False)
        sent = 0
        while select.select([], [deaf], [], 0.3)[1]:
            sent += deaf.send(b"state\n" * 1000)
            self.assertLess(sent, 4 << 20)
        self.assertEqual(self.move("drop")["pieces"], 1)

    def test_slow_subscriber_gets_fewer_states_and_the_last(self):
        self.new()
        slow = self.connect()
        slow.call("subscribe", events=["state"])
        for _ in range(1500):
            self.move("left")
            self.move("right")
        self.move("drop")
        count = 1
        while slow.event("state")["pieces"] == 0:
            count += 1
        self.assertLess(count, 2500)

    def test_subscriber_that_stays_behind_is_dropped(self):
        self.write_rules("narrow", 'return { extends = "guideline", board = { width = 4 } }')
        deaf = self.connect()
        deaf.call("subscribe", all=True)
        hangup = select.poll()
        hangup.register(deaf.socket, select.POLLHUP)

        def dropped():
            self.new(rules="narrow", queue="I" * 50)
            self.move("drop " * 50)
            self.call("close")
            return hangup.poll(0)

        wait_for(dropped, "the daemon to hang up")

    def test_client_that_leaves_before_its_replies(self):
        for _ in range(20):
            with contextlib.closing(self.connect()) as hasty:
                hasty.send("help\n" * 100)
        self.assertEqual(self.call("hello")["pid"], self.daemon.pid)

    def test_line_without_end(self):
        endless = self.connect()
        with contextlib.suppress(ConnectionError):
            endless.send("x" * (3 << 20))
        self.assertEqual(endless.reply()["error"]["code"], OVER_LIMIT)
        self.assertEqual(self.call("hello")["pid"], self.daemon.pid)

    def test_many_clients_keep_their_own_games(self):
        clients = [self.connect() for _ in range(100)]
        for seed, client in enumerate(clients):
            client.send(f"new seed={seed} clock=manual\n")
        for client in clients:
            client.reply()
        self.assertEqual([client.words("move drop")["seed"] for client in clients],
                         [str(seed) for seed in range(100)])

    def test_no_wake_ups_while_nothing_is_due(self):
        self.new()
        self.call("pause", game=self.new(clock="realtime", level=15)["game"])
        wait_until_asleep(self.daemon.pid)
        self.assertEqual(self.call("state")["status"], "paused")


class Listener(ScratchTest):
    def test_socket_is_private_whatever_the_umask(self):
        path = self.home / "new/socket"
        Daemon(self, "--socket", path, socket_path=path, umask=0)
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        self.assertEqual(stat.S_IMODE(path.parent.stat().st_mode), 0o700)

    def test_default_socket(self):
        del self.env["TETRISD_SOCKET"]
        daemon = Daemon(self, socket_path=self.home / "run/tetrisd/socket")
        self.assertEqual(self.ctl_json("hello")["pid"], daemon.pid)

    def test_signals_end_it_cleanly(self):
        for how in (signal.SIGTERM, signal.SIGINT):
            daemon = Daemon(self)
            daemon.connect().call("new")
            daemon.stop(how)
            self.assertFalse(self.socket_path.exists())

    def test_shutdown_is_answered(self):
        daemon = Daemon(self)
        self.assertEqual(self.connect().call("shutdown"), {})
        self.assertEqual(daemon.process.wait(PATIENCE), 0)
        self.assertFalse(self.socket_path.exists())

    def test_stale_socket_is_replaced(self):
        Daemon(self).kill()
        self.assertTrue(self.socket_path.exists())
        self.assertEqual(Daemon(self).pid, self.ctl_json("hello")["pid"])

    def test_second_daemon_gives_way(self):
        first = Daemon(self)
        for arguments in ([], ["--daemon"]):
            self.assertIn("already", self.run_program("tetrisd", *arguments, status=1).stderr)
        self.assertEqual(self.ctl_json("hello")["pid"], first.pid)

    def test_one_daemon_wins_a_race(self):
        Daemon(self).kill()
        racers = [self.start("tetrisd", "--daemon") for _ in range(10)]
        self.assertEqual(sorted(racer.wait(PATIENCE) for racer in racers), [0] + [1] * 9)
        pid = self.ctl_json("hello")["pid"]
        wait_for(lambda: self.processes() == [pid], "the losers to leave")

    def test_file_in_the_sockets_place_is_kept(self):
        self.socket_path.write_text("precious")
        self.assertIn(str(self.socket_path), self.run_program("tetrisd", status=1).stderr)
        self.assertEqual(self.socket_path.read_text(), "precious")

    def test_longest_path(self):
        longest = f"{self.home}/".ljust(107, "s")
        Daemon(self, "--socket", longest, socket_path=longest).stop()
        for arguments in ([], ["--daemon"]):
            refusal = self.run_program("tetrisd", "--socket", longest + "s", *arguments, status=1)
            self.assertIn("too long", refusal.stderr)

    def test_detached_daemon_listens_on_return_and_keeps_time(self):
        self.run_program("tetrisd", "--daemon")
        client = self.connect()
        self.assertNotEqual(os.getsid(client.call("hello")["pid"]), os.getsid(0))
        client.call("new", level=12)
        client.call("subscribe")
        self.assertEqual(client.event("lock")["lines"], 0)

    def test_any_standard_input(self):
        with self.write("input", "shutdown\n").open() as file:
            for options in ({"stdin": file}, {"preexec_fn": lambda: os.close(0)}):
                daemon = Daemon(self, **options)
                self.assertEqual(daemon.connect().call("hello")["pid"], daemon.pid)
                daemon.stop()

    def test_rests_when_descriptors_run_out(self):
        daemon = Daemon(self)
        first = self.connect()
        first.call("hello")
        in_use = len(os.listdir(f"/proc/{daemon.pid}/fd"))
        resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE, (in_use + 8, in_use + 8))
        crowd = [self.connect() for _ in range(16)]
        wait_until_asleep(daemon.pid)
        self.assertEqual(first.call("hello")["pid"], daemon.pid)
        for client in crowd:
            client.close()
        self.assertEqual(self.connect().call("hello")["pid"], daemon.pid)

    def test_idle_exit(self):
        daemon = Daemon(self, "--idle-exit", 1)
        wait_for(lambda: not is_running(daemon.pid), "the idle daemon to leave")
        self.assertFalse(self.socket_path.exists())
