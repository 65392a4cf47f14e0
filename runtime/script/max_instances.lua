--- Keeps the instances of an effect within its `max_instances`.
local Names = require("runtime.script.names")
local Scope = require("runtime.script.hooks.scope")

local max_instances = {}

---@class mote.Instance
---@field _start_order? integer of two that are playing, the one that has started or restarted later has the greater

---@param a mote.Instance
---@param b mote.Instance
local function has_played_longer(a, b)
  local first, second = a._start_order or 0, b._start_order or 0
  return first < second or first == second and a._serial < b._serial
end

--- Call when an instance starts, or starts again. The game's instances and each mod's are counted apart, so that no mod
--- stops one of the game's. For the same reason, a mod's patch does not change the limit.
---@param fx mote.Instance
function max_instances.make_room(fx)
  local draft = fx._behaviour.asset:newest()
  local most = (draft.script or draft).value.max_instances
  if not most then return end
  local maker, playing = Scope.maker_of(fx), {}
  for _, handle in ipairs(fx._core:unstopped_instances(fx._handle)) do
    local other = fx.world._instances[handle]
    local is_rival = other ~= fx and Scope.maker_of(other) == maker and not Names.is_hidden(other)
    playing[#playing + 1] = is_rival and not (other._behaviour.is_dormant or other:finished()) and other or nil
  end
  table.sort(playing, has_played_longer)
  fx._start_order = (playing[1] and playing[#playing]._start_order or 0) + 1
  for index = 1, #playing + 1 - most do
    playing[index]:stop()
  end
end

return max_instances
