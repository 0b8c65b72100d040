"""What the tests of rule files share."""

from harness import BAD_RULES, DaemonTest

# A flat I dropped on this board clears one line and leaves a cell behind.
ONE_LINE = {"board": ["#.........", "###....###"], "queue": "IIIIIIII"}


def tweak(keys, parent="guideline"):
    return f'return {{ extends = "{parent}", {keys} }}\n'


def bottom(state):
    return state["piece"]["cells"][0][1]


class RulesTest(DaemonTest):
    def play(self, text, **params):
        """Starts a game under mine.lua, saved with that text."""
        self.write_rules("mine", text)
        return self.new(rules="mine", **params)

    def vary(self, keys, **params):
        """Starts a game under the guideline with those keys changed."""
        return self.play(tweak(keys), **params)

    def info(self, keys, **params):
        return self.call("info", game=self.vary(keys, **params)["game"])

    def tick(self, frames=1):
        return self.call("tick", frames=frames)

    def points_for_a_line(self, rules="mine"):
        self.new(rules=rules, **ONE_LINE)
        return self.move("drop")["last"]["points"]

    def assert_mistakes(self, cases, wrap=tweak):
        """Each case is a file's text and the phrases that its error must have."""
        for text, *phrases in cases:
            with self.subTest(text[:120]), self.refused(BAD_RULES, "mine.lua:", *phrases):
                self.play(wrap(text))
