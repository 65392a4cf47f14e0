--- Stands in for the runtime while a new version's hooks run on the instances of an effect. The runtime still plays the
--- old version, so the calls that depend on the new one wait until that is committed, and are dropped if it is not.
local protected = require("runtime.script.hooks.protected")

---@class mote.StagedCalls: mote.core.World
---@field private asset mote.Asset
---@field private calls table[] each the name of a method, or a function in place of one, and then its arguments
---@field private params table<integer, table<integer, number[]>> those that have been set, by instance and index
local StagedCalls = {}
StagedCalls.__index = StagedCalls

---@param asset mote.Asset
---@return mote.StagedCalls
function StagedCalls.new(asset)
  return setmetatable({ asset = asset, calls = {}, params = {} }, StagedCalls)
end

for name in
  ("bind stop restart seek emitter_attach emitter_set_force emitter_set_active emitter_set_rate emitter_emit"):gmatch(
    "%S+"
  )
do
  StagedCalls[name] = function(self, ...)
    self.asset.world._core:time((...))
    table.insert(self.calls, table.pack(name, ...))
  end
end

--- Calls `f` in its turn among the others.
---@param instance integer
---@param f function
function StagedCalls:defer(instance, f)
  table.insert(self.calls, table.pack(f, instance))
end

function StagedCalls:set_param(instance, index, ...)
  table.insert(self.calls, table.pack("set_param", instance, index, ...))
  self.params[instance] = self.params[instance] or {}
  self.params[instance][index] = { ... }
end

--- What the param will be once the new version is committed.
function StagedCalls:param(instance, index)
  local asset, numbers = self.asset, self.params[instance] and self.params[instance][index]
  for name, param in pairs(not numbers and asset:newest().plan.definition.params or {}) do
    local old = param.index == index and asset.current.plan.definition.params[name]
    local held = old and old.kind == param.kind and { asset.world._core:param(instance, old.index) }
    numbers = held and held[5] and held or param.index == index and param.numbers or numbers
  end
  return table.unpack(numbers, 1, 4)
end

--- Makes the calls, but for those whose instance has been destroyed since.
function StagedCalls:replay()
  local world = self.asset.world
  for _, call in ipairs(self.calls) do
    if not world._destroyed and world._instances[call[2]] then
      local ok, failure = protected.try(world._core[call[1]] or call[1], world._core, table.unpack(call, 2, call.n))
      if not ok then world._log:add(failure, self.asset) end
    end
  end
end

return StagedCalls
