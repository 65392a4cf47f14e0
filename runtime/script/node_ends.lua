--- `on_node_end`: what becomes of an instance when the node that it is attached to is destroyed.
local collections = require("runtime.base.collections")
local types = require("runtime.effect.schema.types")

local node_ends = {}

local NONE = {}

---@class mote.World
---@field _node_watchers? table<lightuserdata, mote.Instance> those that do not stay, by the addresses of their own nodes

---@class mote.Instance
---@field _on_node_end? string the name of the method that is then called

node_ends.FIELD = types.option { options = { "stay", "stop", "destroy" } }

--- Call with nil before the instance is destroyed.
---@param fx mote.Instance
---@param action? "stay"|"stop"|"destroy"
function node_ends.set(fx, action)
  if action == "stay" then action = nil end
  if action == fx._on_node_end then return end
  local world = fx.world
  world._node_watchers, fx._on_node_end = world._node_watchers or {}, action
  world._node_watchers[fx._core:node_address(fx._handle)] = action and fx
end

--- Where the game has put an instance. If a mod has moved it, a hidden node stands there.
---@param fx mote.Instance that mods have changed
---@return lightuserdata
local function games_address(fx)
  local _, layers = next(fx._changes.stacks.placement or NONE)
  return fx._core:node_address(layers and layers[1].before or fx._handle)
end

--- The instances that a node's end will stop or destroy, oldest first. No node of a mod's ends one of the game's.
---@param node mote.Node
---@return mote.Instance[]
function node_ends.attached_to(node)
  local watchers, attached = node._world._node_watchers, {}
  if not (watchers and next(watchers)) then return NONE end
  local children = node._core:child_addresses(node._handle)
  for address in pairs(children) do
    local fx = watchers[address]
    attached[#attached + 1] = fx and not fx._changes and fx or nil
  end
  for _, fx in pairs(node._world._mods and next(children) and watchers or NONE) do
    attached[#attached + 1] = fx._changes and children[games_address(fx)] and fx or nil
  end
  table.sort(attached, collections.ascending("_serial"))
  return attached
end

--- Call once their node has ended. To destroy one may end others.
---@param attached mote.Instance[]
function node_ends.apply(attached)
  for _, fx in ipairs(attached) do
    if fx._behaviour.alive then fx[fx._on_node_end](fx) end
  end
end

return node_ends
