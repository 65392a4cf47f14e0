--- Particles that are alive when a mod goes off finish their lives. This ends those to which it gave lives with no end.
local values = require("runtime.effect.schema.values")

local immortals = {}

--- The keys of the emitters whose particles may never die.
---@param effect mote.Effect
---@return table<string, true>
local function endless_emitters(effect)
  local keys = {}
  for _, emitter in ipairs(effect.emitters) do
    for _, extreme in ipairs(values.extremes(emitter.lifetime)) do
      if extreme.numbers and extreme.numbers[1] == math.huge then keys[emitter.key] = true end
    end
  end
  return keys
end

--- Call when an effect has been composed again.
---@param asset mote.Asset
---@param before mote.Draft its last version
function immortals.end_left_over(asset, before)
  local plan, has_lost_mod = asset.current.plan, false
  for mod in pairs(before.edited and before.edited.mods or {}) do
    has_lost_mod = has_lost_mod or not mod.is_on
  end
  if not (has_lost_mod and plan and before.plan) then return end
  local still_endless = endless_emitters(plan.definition)
  for key in pairs(endless_emitters(before.plan.definition)) do
    for behaviour in pairs(plan.indices[key] and not still_endless[key] and asset.users or {}) do
      asset.world._core:emitter_empty(behaviour.owner._handle, plan.indices[key])
    end
  end
end

return immortals
