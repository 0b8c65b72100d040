"""The two line forms, and what each does with input that is wrong."""

import json
import subprocess

from harness import BAD_JSON, BAD_METHOD, BAD_PARAMS, BAD_REQUEST, OVER_LIMIT, PATIENCE, DaemonTest


class JsonRpc(DaemonTest):
    def assert_error(self, line, code, reply_id=None):
        reply = self.client.ask(line)
        self.assert_has(reply, jsonrpc="2.0", id=reply_id)
        self.assertNotIn("result", reply)
        self.assertEqual(reply["error"]["code"], code, reply)
        self.assertTrue(reply["error"]["message"])

    def test_ids_come_back_as_sent(self):
        for reply_id in (0, -5, 2**53, 1.5, "", "seven", 'q"\\é', "a\nb", None):
            with self.subTest(id=reply_id):
                reply = self.client.ask(
                    json.dumps({"jsonrpc": "2.0", "id": reply_id, "method": "hello"}))
                self.assert_has(reply, jsonrpc="2.0", id=reply_id)
                self.assertEqual(set(reply), {"jsonrpc", "id", "result"})

    def test_version_member_may_be_left_out(self):
        self.assertEqual(self.client.ask('{"id":1,"method":"hello"}')["result"]["name"], "tetrisd")

    def test_notification_acts_and_gets_no_reply(self):
        self.client.send('{"method":"new"}\n{"method":"nonesuch"}\n'
                         '{"method":"state","params":{"game":99}}\n')
        reply = self.client.ask('{"id":4,"method":"games"}')
        self.assertEqual((reply["id"], len(reply["result"]["games"])), (4, 1))

    def test_malformed_json(self):
        for line in ("{", '{"id":1,"method":"hello"', '{"id":1} x', "[1,", "{'id':1}",
                     b'{"id":1,"method":"\xff"}', b'{"id":1,\0"method":"hello"}'):
            with self.subTest(line=line):
                self.assert_error(line, BAD_JSON)

    def test_deep_nesting(self):
        self.assertIn(self.client.ask("[" * 100_000)["error"]["code"], (BAD_JSON, OVER_LIMIT))

    def test_long_lines_keep_their_turn_and_are_answered_after_the_input_ends(self):
        self.client.send("".join(
            json.dumps({"id": i, "method": "hello", "trace": [0] * (i % 2 * 30_000)}) + "\n"
            for i in range(6)))
        self.assertEqual([reply["id"] for reply in self.client.finish()], list(range(6)))

    def test_json_that_is_no_request(self):
        for line, reply_id in (("{}", None), ("[]", None), ('{"id":1}', 1),
                               ('{"id":1,"method":7}', 1), ('{"id":{},"method":"hello"}', None),
                               ('{"jsonrpc":"1.0","id":1,"method":"hello"}', 1)):
            with self.subTest(line=line):
                self.assert_error(line, BAD_REQUEST, reply_id)

    def test_parameters_are_named(self):
        self.assert_error('{"id":1,"method":"new","params":["guideline"]}', BAD_PARAMS, 1)

    def test_parameters_in_the_wrong_place(self):
        self.new()
        for stray in '"game":9', '"param":{"game":9}', '"Params":{"game":9}':
            self.assert_error('{"id":1,"method":"close",%s}' % stray, BAD_REQUEST, 1)
        self.assertIn("result", self.client.ask('{"id":1,"method":"close","trace":"abc"}'))

    def test_an_unknown_kind_is_no_filter(self):
        for method in "games", "rules":
            with self.refused(BAD_PARAMS, '"gomoku"'):
                self.call(method, kind="gomuku")

    def test_batch_answers_in_order_and_skips_notifications(self):
        replies = self.client.ask(json.dumps([
            {"id": "a", "method": "new", "params": {"clock": "manual"}},
            {"method": "tick", "params": {"frames": 3}},
            7,
            {"id": "b", "method": "nonesuch"},
            {"id": "c", "method": "state"}]))
        self.assertEqual([reply["id"] for reply in replies], ["a", None, "b", "c"])
        self.assertEqual([reply.get("error", {}).get("code") for reply in replies],
                         [None, BAD_REQUEST, BAD_METHOD, None])
        self.assertEqual(replies[3]["result"]["frame"], 3)

    def test_batch_of_notifications_gets_no_reply(self):
        self.client.send('[{"method":"hello"},{"method":"hello"}]\n')
        self.assertEqual(self.client.finish(), [])

    def test_wrong_types_name_the_parameter(self):
        self.new()
        for method, name, value in (
                ("new", "rules", 1), ("new", "level", "high"), ("new", "level", 1.5),
                ("new", "clock", "sundial"), ("new", "board", 3), ("new", "board", [3]),
                ("new", "piece", []), ("new", "seed", -1), ("new", "seed", True),
                ("move", "moves", 5), ("move", "quiet", "perhaps"), ("tick", "frames", -1),
                ("state", "game", {}), ("state", "seat", 1)):
            with self.subTest(name=name, value=value), self.refused(BAD_PARAMS, name):
                self.call(method, **{**({"moves": ["left"]} if method == "move" else {}),
                                     name: value})

    def test_typos_get_a_suggestion(self):
        with self.refused(BAD_METHOD, "stat", 'did you mean "state"'):
            self.call("stat")
        with self.refused(BAD_PARAMS, "unknown parameter", 'did you mean "seed"'):
            self.call("new", sead=1)

    def test_messages_hold_no_control_characters(self):
        reply = self.client.ask('{"id":1,"method":"a\\u001b[2J\\u009b\\u0007"}')
        self.assertTrue(reply["error"]["message"].isprintable(), reply)


class Words(DaemonTest):
    def test_same_result_as_json(self):
        self.words("new guideline seed=7 clock=manual level=3")
        by_words = self.words("move left cw drop")
        self.new(rules="guideline", level=3)
        self.assertEqual({**self.move("left cw drop"), "game": by_words["game"]}, by_words)

    def test_envelope(self):
        self.assert_has(self.client.ask("hello"), jsonrpc="2.0", id=None)
        self.assert_has(self.client.ask("nonesuch"), jsonrpc="2.0", id=None)

    def test_blank_lines_and_comments_are_skipped(self):
        self.client.send("\n  \t\n# a comment\n\r\n  hello \r\n")
        self.assertEqual([reply["result"]["name"] for reply in self.client.finish()], ["tetrisd"])

    def test_quotes(self):
        for word in ("'TI'", '"TI"', "T'I'", "\"T\"'I'", "T\\I"):
            with self.subTest(word=word):
                state = self.words(f"new clock=manual queue={word}")
                self.assertEqual((state["piece"]["name"], state["queue"][0]), ("T", "I"))

    def test_hash_inside_a_word_is_no_comment(self):
        self.assertEqual(self.words("new board=#........./##........")["board"],
                         ["#.........", "##........"])

    def test_quoted_json(self):
        piece = {"name": "O", "rotation": 0, "cells": [[0, 5], [1, 5], [0, 6], [1, 6]]}
        state = self.words(f"new clock=manual piece='{json.dumps(piece)}'")
        self.assert_has(state["piece"], **piece)

    def test_values_take_their_parameter_type(self):
        self.words("new clock=manual queue=T")
        self.assertEqual(self.words("move left quiet=true"), {"applied": [True]})
        self.assertEqual(self.words("tick 5")["frame"], 5)
        self.assertEqual(self.words("tick frames=2")["frame"], 7)

    def test_mistakes_are_answered(self):
        self.new()
        for line in ("tick soon", "tick 1 2", "hello there", "move left quiet=perhaps",
                     "new level=", "new piece={", "tick -99999999999999999999"):
            with self.subTest(line=line), self.refused(BAD_PARAMS):
                self.words(line)

    def test_unclosed_quote(self):
        self.assertIn("quote", self.client.ask("new 'guideline")["error"]["message"])

    def test_bytes_that_are_no_text(self):
        for line in (b"\xff\xfe", b"new \xc3", b"new mode=\xed\xa0\x80", b"hel\0lo", b"\x1b[A"):
            with self.subTest(line=line):
                self.assertTrue(self.client.ask(line)["error"]["message"].isprintable())

    def test_netcat(self):
        def play():
            output = subprocess.run(
                ["nc", "-NU", self.socket_path], capture_output=True, check=True, timeout=PATIENCE,
                input=b"new seed=7 clock=manual\nmove left cw drop\n").stdout
            return [{**json.loads(line)["result"], "game": 0} for line in output.splitlines()]

        first = play()
        self.assertEqual([state["pieces"] for state in first], [0, 1])
        self.assertEqual(play(), first)
