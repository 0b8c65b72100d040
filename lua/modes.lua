-- The modes that every falling-block rule set has. A mode is a few rule keys, laid over the rule
-- set as if by `extends`. A rule file adds its own under `modes`, changes these, or removes them.

---@type Rules
return {
  mode = "marathon",
  modes = {
    marathon = { title = "Marathon", order = 10 },
  },
}
