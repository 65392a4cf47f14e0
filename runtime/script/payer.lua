--- Says which mod a new light, force or collider is made for. A world has room for few of those. The game can always
--- have that many, and the mods' take what it leaves.
local Scope = require("runtime.script.hooks.scope")

local payer = {}

---@class mote.World
---@field _payer? string the name of the mod that all new objects are made for

--- The name of the mod that is making something, or that spawned the instance whose hook is running.
---@param world mote.World
---@return string?
function payer.of(world)
  if world._payer then return world._payer end
  local mod = world._mods and world._running and Scope.maker_of(world._running.owner --[[@as mote.Owned]])
  return mod and mod.name or nil
end

local function finish(world, outer, ok, result)
  world._payer = outer
  if not ok then error(result, 0) end
  return result
end

--- Calls `f(...)`, and gives its first result. What that makes is for this mod.
---@param world mote.World
---@param name? string
---@param f function
---@return any
function payer.as(world, name, f, ...)
  local outer = world._payer
  world._payer = name
  return finish(world, outer, pcall(f, ...))
end

return payer
