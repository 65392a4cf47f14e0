--- `world:set_fog`.
local arguments = require("runtime.script.arguments")
local errors = require("runtime.base.errors")
local types = require("runtime.effect.schema.types")

local fog = {}

---@class mote.FogSettings
---@field color number[]
---@field density? number
---@field from? number
---@field to? number

---@class mote.World
---@field _fog? mote.FogSettings

local DISTANCE = types.number { min = 0, max = arguments.FARTHEST }

--- In metres. Fog that starts where it ends is a wall.
local SHORTEST = 1e-6

local SETTINGS = types.record {
  { "color", types.color { required = true } },
  { "density", types.number { min = 0, max = 1e6 } },
  { "from", DISTANCE },
  { "to", DISTANCE },
}

--- Its settings in a snapshot.
fog.SAVED = types.nested { record = SETTINGS }

--- Sets what has been checked.
---@param world mote.World
---@param settings? mote.FogSettings
function fog.apply(world, settings)
  if settings == world._fog then return end
  if settings and (settings.to or (settings.density or 0) > 1e-30) then
    local r, g, b, a = table.unpack(settings.color)
    local from = settings.from or 0
    world._core:set_fog(r, g, b, a, settings.density or 0, from, math.max((settings.to or 0) - from, SHORTEST))
  else
    world._core:set_fog(0, 0, 0, 0, 0, 0, 0)
  end
  world._fog = settings
end

--- With nil, there is none.
---@param self mote.World
---@param options? table
function fog.set(self, options)
  if self._destroyed then errors.raise("this world has been destroyed") end
  local settings = options ~= nil and types.options("set_fog", SETTINGS, options) or nil
  if settings and (settings.density and (settings.from or settings.to) or not (settings.density or settings.to)) then
    errors.raise("set_fog: give either `density`, or `from` and `to`")
  end
  if settings and settings.to and settings.to < (settings.from or 0) then
    errors.raise("set_fog: `to` must not be less than `from`")
  end
  fog.apply(self, settings)
end

return fog
