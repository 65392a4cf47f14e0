--- The options that turn light into a picture: bloom, exposure and a tone map.
local field = require("runtime.effect.schema.types")

local grade = {}

---@class mote.GradeOptions
---@field bloom? boolean|number the share of the light above white that is scattered, from 0 to 1
---@field exposure? number multiplies all light
---@field tone_map? boolean|"bleach"|"filmic"|"reinhard"|"none"

---@class mote.Grade
---@field bloom number
---@field exposure number
---@field tone_map string

grade.USUAL_BLOOM, grade.USUAL_TONE_MAP, grade.MOST_EXPOSURE = 0.6, "bleach", 1e6
grade.TONE_MAPS = { "bleach", "filmic", "reinhard", "none" }

--- A field for which true and false stand for two of its values.
---@param plain mote.Field
---@return mote.Field
local function switched(plain, on, off)
  return field.type(plain.kind, function(_, value, reader)
    if type(value) == "boolean" then return value and on or off end
    return plain:check(value, reader)
  end) { default = false }
end

--- A record of these options, after a call's own.
---@param entries [string, mote.Field][]
---@return mote.Record
function grade.record(entries)
  return field.record(table.move({
    { "bloom", switched(field.number { min = 0, max = 1 }, grade.USUAL_BLOOM, 0) },
    { "exposure", field.number { default = 1, min = 0, max = grade.MOST_EXPOSURE } },
    { "tone_map", switched(field.option { options = grade.TONE_MAPS }, grade.USUAL_TONE_MAP, "none") },
  }, 1, 3, #entries + 1, entries))
end

return grade
