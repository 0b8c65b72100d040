std = "lua54"
max_line_length = 100

-- What the sandbox adds for rule files.
read_globals = { "after", "remove", "replace" }

-- A hook lists its parameters whether or not it needs them, and annotations have empty bodies.
unused_args = false
