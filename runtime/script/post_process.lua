--- The options that turn light into a picture: bloom, exposure and a tone map.
local types = require("runtime.effect.schema.types")

local post_process = {}

---@class mote.PostProcessOptions
---@field bloom? boolean|number the share of the light above white that is scattered, from 0 to 1
---@field exposure? number multiplies all light
---@field tone_map? boolean|"bleach"|"filmic"|"reinhard"|"none"

---@class mote.PostProcess
---@field bloom number
---@field exposure number
---@field tone_map string

post_process.USUAL_BLOOM, post_process.USUAL_TONE_MAP, post_process.MOST_EXPOSURE = 0.6, "bleach", 1e6
post_process.TONE_MAPS = { "bleach", "filmic", "reinhard", "none" }

--- A field for which true and false stand for two of its values.
---@param plain mote.Type
---@return mote.Type
local function switched(plain, on, off)
  return types.type(plain.kind, function(_, value, reader)
    if type(value) == "boolean" then return value and on or off end
    return plain:check(value, reader)
  end) { default = false }
end

--- A record of these options, after a call's own.
---@param entries [string, mote.Type][]
---@return mote.Record
function post_process.record(entries)
  return types.record(table.move({
    { "bloom", switched(types.number { min = 0, max = 1 }, post_process.USUAL_BLOOM, 0) },
    { "exposure", types.number { default = 1, min = 0, max = post_process.MOST_EXPOSURE } },
    { "tone_map", switched(types.option { options = post_process.TONE_MAPS }, post_process.USUAL_TONE_MAP, "none") },
  }, 1, 3, #entries + 1, entries))
end

return post_process
