--- Frees the runtime's effects. An instance may be destroyed while the world's context is not current, and its effect
--- then waits for the next update.
local disposal = {}

---@class mote.World
---@field _to_dispose? integer[] handles

---@class mote.core.World
---@field can_enter fun(self): boolean whether its context can be used now

---@param world mote.World
---@param handle integer of an effect that has no instance
function disposal.destroy(world, handle)
  if world._core:can_enter() then return world._core:effect_destroy(handle) end
  world._to_dispose = world._to_dispose or {}
  table.insert(world._to_dispose, handle)
end

--- Call at the start of each update.
---@param world mote.World
function disposal.catch_up(world)
  local handles = world._to_dispose
  world._to_dispose = nil
  for _, handle in ipairs(handles or {}) do
    disposal.destroy(world, handle)
  end
end

return disposal
