--- Prints the playground's gallery as JSON: each stock effect, and how its picture in the manual was set up.
local json = require("dkjson")

package.path = "scripts/art/?.lua;" .. package.path
package.loaded.mote = {}
local shots, stages = require("gallery.shots"), require("gallery.stages")

--- The pictures of these show one moment of a long flight.
local WHOLE_FLIGHT = { eye = { 3, 3.6, 10.5 }, target = { 4.6, 1, 0 } }
local CAMERAS = { fireball = WHOLE_FLIGHT, iceball = WHOLE_FLIGHT }

--- Stands for a world, and lists the props and the lights that it is given.
local function recorder(setting)
  return {
    prop = function(_, options)
      table.insert(setting.props, options)
    end,
    light = function(_, options)
      table.insert(setting.lights, options)
    end,
  }
end

---@param shot art.Shot
local function entry_of(shot)
  local file <close> = assert(io.open(("scripts/effects/%s.lua"):format(shot.name)))
  local comment = file:read("a"):match("^(.-)\n[^-]"):gsub("^%-+ ", ""):gsub("\n%-+", "")
  local camera = CAMERAS[shot.name] or shot
  local setting = { eye = camera.eye, target = camera.target, background = shot.background, props = {}, lights = {} }
  if shot.ground then stages.sunlit(recorder(setting), shot.ground) end
  if shot.stage == stages.night then stages.night(recorder(setting)) end
  return { name = shot.name, description = (comment .. " "):match("^.-%.%f[ ]") or comment, setting = setting }
end

local entries = {}
for _, shot in ipairs(shots) do
  if not shot.is_scene then entries[#entries + 1] = entry_of(shot) end
end
print(json.encode(entries))
