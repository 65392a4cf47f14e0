--- An instance's tint, which multiplies the colours of its particles, and those of the effects that are nested in it.
local arguments = require("runtime.script.arguments")
local types = require("runtime.effect.schema.types")

local tint = {}

local WHITE, NONE = { 1, 1, 1, 1 }, {}

---@class mote.Instance
---@field _tint? number[] its own, if it has been given one

---@param fx mote.Instance
local function apply_within(fx, r, g, b, a)
  local own = fx._tint or WHITE
  r, g, b, a = r * own[1], g * own[2], b * own[3], a * own[4]
  fx._core:set_tint(fx._handle, r, g, b, a)
  for _, child in ipairs(fx._nested or NONE) do
    apply_within(child, r, g, b, a)
  end
end

--- Call when its own has changed, or it has been given an owner.
---@param fx mote.Instance
function tint.apply(fx)
  local r, g, b, a, link = 1, 1, 1, 1, fx._link
  while link do
    local above = link.owner._tint or WHITE
    r, g, b, a, link = r * above[1], g * above[2], b * above[3], a * above[4], link.owner._link
  end
  apply_within(fx, r, g, b, a)
end

--- `fx:set_tint`. With nil, it has none.
---@param self mote.Instance
---@param color? mote.ColorLike
function tint.set(self, color)
  self._core:time(self._handle)
  self._tint = color ~= nil and types.argument("set_tint", "the tint", arguments.COLOR, color) or nil
  tint.apply(self)
  if self._changes then self._changes:note("set_tint") end
end

return tint
