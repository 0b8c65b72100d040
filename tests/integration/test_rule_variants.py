"""A rule file gives the same game however it was saved, or a message that names the cause."""

from harness import BAD_RULES, SOURCE
from rulefiles import RulesTest, tweak

BOM = "\ufeff"
SHAPE = '{ ".#.", "###", "..." }'
SAMPLE = f"""-- A sample.
return {{
  extends = "guideline",
  title = "Sample",
  board = {{ width = 10, height = 16 }},
  scoring = {{ hard_drop = 3, lines = {{ 10, 30 }} }},
  levels = {{ frames = 10 }},
  kicks = {{ T = {{ all = {{ {{ 0, 0 }}, {{ 1, 0 }} }} }} }},
  pieces = {{ T = {{ color = "red", shape = {SHAPE} }} }},
  start = {{ queue = "TIT", board = [[
    #.........
    ###....###
  ]] }},
  state = {{ count = 10 }},
  on_grade = function(_, state) return "G" .. state.count end,
}}
"""


class Variants(RulesTest):
    def story(self, rules):
        states = [self.new(rules=str(rules)), self.call("info"), self.tick(45),
                  self.move("cw wall_left ccw drop drop hold cw drop")]
        own = dict.fromkeys(("game", "rules", "path", "files", "table"))
        return [{**state, **own} for state in states]

    def assert_same(self, *variants, original=SAMPLE):
        expected = self.story(self.write_rules("original", original))
        for text in variants:
            with self.subTest(text):
                self.assertNotEqual(text, original)
                self.assertEqual(self.story(self.write_rules("mine", text)), expected)

    def test_line_ends_marks_and_white_space(self):
        for text in (SAMPLE, (SOURCE / "rules/guideline.lua").read_text()):
            self.assert_same(
                text.replace("\n", "\r\n"), text.replace("\n", "\r"), BOM + text,
                "#!/usr/bin/env lua\n" + text, BOM + ("#!lua\n" + text).replace("\n", "\r\n"),
                text.replace("  ", "\t"), text.replace("\n", " \t\n\n"), text.rstrip(),
                original=text)

    def test_comments_in_any_script_or_encoding(self):
        self.assert_same("-- Größe, 大きさ, размер, حجم 🧱\n" + SAMPLE,
                         "--[[ 回転\n]]" + SAMPLE + "-- конец",
                         ("-- Größe\n" + SAMPLE).encode("latin-1"))

    def test_whole_numbers_with_a_point(self):
        self.assert_same(*(SAMPLE.replace(old, new) for old, new in (
            ("width = 10", "width = 10.0"), ("width = 10", "width = 20 / 2"),
            ("{ 10, 30 }", "{ 1e1, 30.0 }"), ("frames = 10", "frames = 10.0"),
            ("{ 1, 0 }", "{ 1.0, -0.0 }"), ("count = 10", "count = 10.0"))))

    def test_marks_for_a_cell(self):
        self.assert_same(*(SAMPLE.replace(SHAPE, SHAPE.replace("#", mark)) for mark in "XxTt"),
                         SAMPLE.replace(SHAPE, SHAPE.replace(".", " ")),
                         SAMPLE.replace("###....###", "XXX....XXX"))

    def test_a_shape_as_one_string(self):
        shapes = ("[[\n.#.\n###\n...\n]]", "[[\n    .#.\n    ###\n    ...]]", '".#./###/..."',
                  "[[.#.\n          ###\n          ...]]", "[[\r\n\t.X.\r\n\tXXX\r\n\t...\r\n]]",
                  r'".#.\n###\n..."', "[[\n .#. \n\n ###\n]]")
        self.assert_same(*(SAMPLE.replace(SHAPE, shape) for shape in shapes))

    def test_names_in_any_letter_case(self):
        self.assert_same(*(SAMPLE.replace(old, new) for old, new in (
            ('"red"', '"Red"'), ('"red"', '"RED"'), ('"guideline"', '"GuideLine"'),
            ('"TIT"', '"tit"'), ("title", 'randomizer = "BAG", mode = "Marathon", title'))))
        self.assertEqual(self.story("ORIGINAL"), self.story("original"))
        self.write(self.rules_dir / "Loud.LUA", SAMPLE)
        self.assertEqual(self.story("loud"), self.story("original"))

    def test_paths_and_links(self):
        expected = self.story(self.write_rules("original", SAMPLE))
        path = self.write("Mes règles/l'été 2.lua", 'return require "part"')
        self.write("Mes règles/part.lua", SAMPLE)
        (self.rules_dir / "link.lua").symlink_to(path)
        (self.home / "folder").symlink_to(path.parent)
        self.write_rules("my café", SAMPLE)
        for rules in (path, "link", self.home / "folder" / path.name, "my café"):
            with self.subTest(rules):
                self.assertEqual(self.story(rules), expected)
        self.assertEqual(self.ctl_json("new", "Mes règles/l'été 2.lua")["height"], 16)

    def test_a_dangling_link(self):
        path = self.home / "gone.lua"
        path.symlink_to("nowhere")
        with self.refused(BAD_RULES, "gone.lua"):
            self.new(rules=str(path))

    def test_line_numbers_stay_right(self):
        self.assert_mistakes([(start + end + end + "error('here')", "mine.lua:3: here")
                              for start in (BOM, "#!lua", BOM + "#!lua")
                              for end in ("\n", "\r\n", "\r")], wrap=str)

    def test_files_that_cannot_be_played(self):
        self.assert_mistakes([
            (SAMPLE.replace("return {", "{"), "`return` missing"),
            (SAMPLE.replace("return {", "local rules = {"), "`return` missing"),
            ("-- to do\n", "`return` missing"),
            *(((mark + SAMPLE).encode(f"utf-16-{order}"), "UTF-16", "save it as UTF-8")
              for mark in ("", BOM) for order in ("le", "be")),
            *((text, "empty") for text in ("", " \r\n", BOM)),
            (SAMPLE.replace('"###"', '"##"'), "pieces.T.shape", "ragged", "row 2"),
            (SAMPLE.replace(SHAPE, "[[\n.#\n###\n]]"), "pieces.T.shape", "ragged"),
            (tweak('board = { width = 4 }, pieces = { P = { shape = "#####" } }'),
             "pieces.P", "cannot spawn"),
            (tweak("pieces = { T = { spawn = { right = 9 } } }"), "pieces.T", "cannot spawn"),
            *((tweak(f"levels = {{ {key} = {form.format(value)} }}"), f"levels.{key}", cause)
              for key in ("gravity", "frames")
              for form in ("{}", "{{ 1, {} }}", "function() return {} end")
              for value, cause in (("-1", "negative"), ("-1 / 0", "negative"), ("0 / 0", "NaN"))),
        ], wrap=lambda text: text)
