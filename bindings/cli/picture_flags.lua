--- The flags for bloom, exposure and the tone map.
local Usage = require("bindings.cli.usage")
local post_process = require("runtime.script.post_process")

local picture_flags = {}

---@type mote.Option
picture_flags.BLOOM = {
  flag = "--bloom",
  value = "S",
  read = Usage.number(0, 1),
  help = ("the share of light above white that glows; 0 for none (%g)"):format(post_process.USUAL_BLOOM),
}

---@type mote.Option
picture_flags.EXPOSURE = {
  flag = "--exposure",
  value = "X",
  read = Usage.number(0, post_process.MOST_EXPOSURE),
  help = "multiplies all light (1)",
}

---@type mote.Option
picture_flags.TONE_MAP = {
  flag = "--tone-map",
  value = "NAME",
  read = Usage.one_of(post_process.TONE_MAPS),
  help = ("%s (%s)"):format(table.concat(post_process.TONE_MAPS, ", "), post_process.USUAL_TONE_MAP),
}

return picture_flags
