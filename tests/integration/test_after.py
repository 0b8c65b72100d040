"""Hooks that run after the ones they would replace."""

from harness import DaemonTest


def digit(n):
    return f"function(e) return {{ points = e.points * 10 + {n} }} end"


class After(DaemonTest):
    def points(self, rules, **params):
        self.new(rules=rules, **params)
        return self.move("drop")["last"]["points"]

    def test_the_order_is_parent_child_then_the_same_for_the_mode(self):
        for name, parent, wrap, own, mode in (
                ("a", "guideline", "", 1, 3), ("b", "a", "after", 2, 4), ("c", "b", "", 5, 6)):
            self.write_rules(name, f"""return {{ extends = "{parent}",
                on_lock = {wrap}({digit(own)}),
                modes = {{ m = {{ on_lock = {wrap}({digit(mode)}) }} }} }}""")
        self.assertEqual([self.points(name) for name in "abc"], [1, 12, 5])
        self.assertEqual([self.points(name, mode="m") for name in "abc"], [13, 1234, 56])

    def test_a_scoring_table_counts_under_tgm(self):
        self.write_rules("rich", 'return { extends = "tgm", scoring = { lines = { 1000 } } }')
        paid = []
        for rules in ("tgm", "rich"):
            self.new(rules=rules, board=["###....###"], queue="I")
            paid.append(self.move("floor lock")["last"]["points"])
        self.assertEqual(paid[1] - paid[0], 1000)
