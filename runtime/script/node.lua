--- A transform in a hierarchy, which instances and emitters attach to.
local Scope = require("runtime.script.hooks.scope")
local add_transform = require("runtime.script.transform")
local arguments = require("runtime.script.arguments")
local errors = require("runtime.base.errors")
local node_ends = require("runtime.script.node_ends")
local rotation = require("runtime.math.rotation")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local node = {}

local Rotation = getmetatable(rotation({ 0, 1, 0 }, 0))

---@class mote.Node: mote.Movable
---@field _world mote.World
---@field _name? string
local Node = {}

--- The handle of a node that was passed to a call on `world`. Nil stays nil.
---@param call string
---@param world mote.World
---@param value any
---@return integer?
function node.handle(call, world, value)
  if value == nil then return nil end
  if types.argument(call, "the node", node.FIELD, value)._world ~= world then
    errors.raise("%s: this node is in another world", call)
  end
  world._core:position(value._handle)
  return value._handle
end

--- Under a new parent it keeps its offset. With nil, it stays where it is.
---@param parent mote.Node?
function Node:set_parent(parent)
  self._core:set_parent(self._handle, node.handle("set_parent", self._world, parent))
end

---@return mote.Vector
function Node:world_position()
  return vector.vec3(self._core:position(self._handle))
end

---@return mote.Rotation
function Node:world_rotation()
  local x, y, z, w = self._core:rotation(self._handle)
  return setmetatable({ x = x, y = y, z = z, w = w }, Rotation)
end

--- What is attached to it stays where it is, unless its `on_node_end` says otherwise.
function Node:destroy()
  self._core:position(self._handle)
  if Scope.postpones(self._world, self, Node.destroy) then return end
  local attached = node_ends.attached_to(self)
  self._core:node_destroy(self._handle)
  self._world._nodes[self._handle] = nil
  self._world._node_names:remove(self._name, self)
  Scope.disown(self)
  node_ends.apply(attached)
end

node.FIELD = arguments.object(arguments.define_class(Node, "mote.node"))
add_transform(Node)

local OPTIONS = types.record {
  { "name", types.string {} },
  { "parent", node.FIELD },
  { "position", arguments.POSITION },
  { "rotation", arguments.ROTATION },
  { "scale", arguments.SCALE },
}

---@param world mote.World
---@param options? table
---@return mote.Node
function node.new(world, options)
  options = types.options("node", OPTIONS, options)
  local handle = world._core:node(node.handle("node", world, options.parent), options)
  local self = setmetatable(
    { name = options.name, _name = options.name, _world = world, _core = world._core, _handle = handle },
    Node
  )
  world._nodes[handle] = self
  Scope.adopt(world, self, Node.destroy)
  world._node_names:add(options.name, self)
  return self
end

return node
