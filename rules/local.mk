rulesdir = $(pkgdatadir)/rules
dist_rules_DATA = rules/classic.lua rules/guideline.lua rules/simple.lua
dist_rules_DATA += rules/anvil.lua

luadir = $(pkgdatadir)/lua
dist_lua_DATA = lua/modes.lua
dist_lua_DATA += lua/types.lua
