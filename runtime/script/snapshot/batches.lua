--- Restores the particles of all effects. Higher priorities come first, since `max_particles` may not have room for all.
local batches = {}

---@class mote.RestoredEffect
---@field saved table
---@field asset mote.Asset
---@field rank? number
---@field is_of_mods? boolean
---@field place? integer

--- The priority of a saved instance, which has not yet been given its owner.
---@param restoring mote.Restoring
---@param fx? mote.Instance
---@return number
local function priority_of(restoring, fx)
  local seen = {}
  while fx and not fx._priority and not seen[fx] do
    local link = restoring.records[fx].link
    seen[fx], fx = true, link and restoring.objects[link.owner or false]
  end
  return fx and fx._priority or 0
end

--- An effect ranks as its highest instance. As in an update, one that a mod pays for ranks no higher than 0, and comes
--- after the game's of the same rank.
---@param restoring mote.Restoring
---@param effect mote.RestoredEffect
local function rank(restoring, effect)
  effect.rank, effect.is_of_mods = -math.huge, true
  for _, saved in ipairs(effect.saved.instances) do
    local priority, mod = priority_of(restoring, restoring.objects[saved.number]), saved.maker or saved.payer
    effect.rank = math.max(effect.rank, mod and math.min(priority, 0) or priority)
    effect.is_of_mods = effect.is_of_mods and mod ~= nil
  end
end

---@param a mote.RestoredEffect
---@param b mote.RestoredEffect
local function comes_first(a, b)
  if a.rank ~= b.rank then return a.rank > b.rank end
  if a.is_of_mods ~= b.is_of_mods then return b.is_of_mods end
  return a.place < b.place
end

--- Call once every instance has been made, and before any is destroyed.
---@param restoring mote.Restoring
---@param effects mote.RestoredEffect[] in their saved order
function batches.restore(restoring, effects)
  for place, effect in ipairs(effects) do
    effect.place = place
    rank(restoring, effect)
  end
  table.sort(effects, comes_first)
  for _, effect in ipairs(effects) do
    local indices, done = effect.asset.current.plan.indices, {}
    for _, emitter in ipairs(effect.saved.emitters) do
      local index = indices[emitter.key]
      if index and not done[index] then
        done[index] = true
        restoring.core:restore_batch(effect.asset.handle, index, emitter.bytes, emitter.shape)
      end
    end
  end
end

return batches
