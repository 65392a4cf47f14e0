--- `world:prop`: an opaque, matt solid, which hides particles and feeds the depth collider.
local Scope = require("runtime.script.hooks.scope")
local add_transform = require("runtime.script.transform")
local arguments = require("runtime.script.arguments")
local errors = require("runtime.base.errors")
local node = require("runtime.script.node")
local references = require("runtime.script.loading.resources")
local resources = require("runtime.effect.schema.resources")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local prop = {}

local WIDEST = arguments.FARTHEST

--- The fields that each shape takes, with their defaults. True stands for one that must be given.
---@type table<string, table<string, any>>
local SHAPES = {
  plane = { size = { 10, 0, 10 } },
  box = { size = { 1, 1, 1 } },
  sphere = { radius = 1 },
  mesh = { file = true },
  heightmap = { field = true, size = { 1, 1, 1 } },
}

--- The corners of each shape before it is sized. A mesh has its own.
local CUBE = { low = { -0.5, -0.5, -0.5 }, high = { 0.5, 0.5, 0.5 } }
local CORNERS = {
  plane = { low = { -0.5, 0, -0.5 }, high = { 0.5, 0, 0.5 } },
  box = CUBE,
  sphere = CUBE,
  heightmap = { low = { -0.5, 0, -0.5 }, high = { 0.5, 1, 0.5 } },
}

local OPTIONS = types.record {
  { "shape", types.option { options = { "plane", "box", "sphere", "mesh", "heightmap" } } },
  { "size", types.vector { spreads = true, min = 0, max = WIDEST } },
  { "radius", types.number { min = 0, max = WIDEST } },
  { "normal", types.vector {} },
  { "file", resources.surface_mesh {} },
  { "mesh", resources.surface_mesh {} },
  { "field", resources.height_field {} },
  { "color", types.color { default = "#808080" } },
  { "name", types.string {} },
  { "node", node.FIELD },
  { "position", arguments.POSITION },
  { "rotation", arguments.ROTATION },
  { "scale", arguments.SCALE },
}

--- All of a prop but its name and its place, as it stands now.
---@class mote.PropDescription
---@field shape string
---@field size? number[]
---@field radius? number
---@field file? mote.Resource
---@field field? mote.Resource
---@field color number[]
---@field visible boolean

---@class mote.World
---@field _props? table<mote.Prop, true>

---@class mote.Prop: mote.Movable
---@field _world mote.World
---@field _name? string
---@field _description mote.PropDescription
---@field _reference? mote.ResourceReference of its mesh or its heights
local Prop = {}

--- Under a new node it keeps its offset. With nil, it stays where it is.
---@param parent mote.Node?
function Prop:attach(parent)
  self._core:set_parent(self._handle, node.handle("attach", self._world, parent))
end

---@return mote.Vector
function Prop:world_position()
  return vector.vec3(self._core:position(self._handle))
end

--- A hidden prop is not in the depth buffer either.
---@param visible boolean
function Prop:set_visible(visible)
  self._core:prop_set_hidden(
    self._handle,
    not types.argument("set_visible", "the argument", arguments.BOOLEAN, visible)
  )
  self._description.visible = visible
end

--- Alpha has no effect.
---@param color mote.ColorLike
function Prop:set_color(color)
  local r, g, b = arguments.numbers("set_color", "the colour", arguments.COLOR, color)
  self._core:prop_set_color(self._handle, r, g, b)
  self._description.color = { r, g, b }
end

function Prop:destroy()
  if Scope.postpones(self._world, self, Prop.destroy) then return end
  self._core:prop_destroy(self._handle)
  if self._reference then self._reference:release() end
  self._world._props[self] = nil
  self._world._node_names:remove(self._name, self)
  Scope.disown(self)
end

for name, method in pairs(Prop) do
  Prop[name] = function(self, ...)
    if not self._world._props[self] then errors.raise("this prop has been destroyed") end
    return method(self, ...)
  end
end

arguments.define_class(Prop, "mote.prop")
add_transform(Prop)

---@param self mote.Prop
---@return fun() restore gives it back its colour and its visibility
function prop.remember(self)
  local color, visible = self._description.color, self._description.visible
  return function()
    self._core:prop_set_color(self._handle, table.unpack(color))
    self._description.color = color
    self:set_visible(visible)
  end
end

---@param options table
---@return mote.PropDescription
local function describe(options)
  local wrong = resources.settle_mesh(options)
  if wrong then errors.raise("prop: %s", wrong) end
  local shape = options.shape or options.file and "mesh" or options.field and "heightmap"
  if not shape then errors.raise('prop: needs a shape (as in shape = "box"), a file or a field') end
  local description = { shape = shape, color = table.move(options.color, 1, 3, 1, {}), visible = true }
  for _, name in ipairs { "size", "radius", "file", "field" } do
    local default = SHAPES[shape][name]
    if options[name] and not default then errors.raise("prop: a %s takes no %s", shape, name) end
    if default == true and not options[name] then errors.raise("prop: a %s needs a %s", shape, name) end
    description[name] = options[name] or default
  end
  return description
end

--- It raises for options that make no prop.
---@param options table
---@return mote.Resource?
function prop.check(options)
  local description = describe(types.options("prop", OPTIONS, options))
  return description.file or description.field
end

--- The shortest turn that takes +Y to a plane's normal.
---@param options table
---@param shape string
---@return number[] quaternion
local function rotation_to_normal(options, shape)
  if shape ~= "plane" then errors.raise("prop: a %s takes no normal", shape) end
  if options.rotation then errors.raise("prop: give normal or rotation, not both") end
  local x, y, z = table.unpack(options.normal)
  local level = math.sqrt(x * x + z * z)
  if level == 0 and y == 0 then errors.raise("prop: normal must not be zero") end
  if level == 0 then return y > 0 and { 0, 0, 0, 1 } or { 1, 0, 0, 0 } end
  local half = math.atan(level, y) / 2
  return { z / level * math.sin(half), 0, -x / level * math.sin(half), math.cos(half) }
end

--- What its shape, which is one unit wide, is multiplied by. A plane's size may be `{ width, depth }`.
---@param description mote.PropDescription
---@return number, number, number
local function widths(description)
  local size, across = description.size, 2 * (description.radius or 0.5)
  if not size then return across, across, across end
  if description.shape == "plane" then return size[1], size[1], size[3] > 0 and size[3] or size[2] end
  return size[1], size[2], size[3]
end

---@param self mote.Prop
---@param resource mote.Resource
local function take_reference(self, resource)
  local function follow(reference)
    self._core:prop_set_source(
      self._handle,
      reference.asset_index,
      table.unpack(reference.resolution or { reference.triangles }, 1, 2)
    )
  end
  self._reference = references.reference(self._world, resource, follow)
  follow(self._reference)
end

---@param world mote.World
---@param options? table shape, size, radius, normal, file, mesh, field, color, name, node, position, rotation, scale
---@return mote.Prop
function prop.new(world, options)
  options = types.options("prop", OPTIONS, options)
  local description = describe(options)
  if options.normal then options.rotation = rotation_to_normal(options, description.shape) end
  local handle =
    world._core:prop(node.handle("prop", world, options.node), options, description.shape, widths(description))
  local self = setmetatable({
    name = options.name,
    _name = options.name,
    _world = world,
    _core = world._core,
    _handle = handle,
    _description = description,
  }, Prop)
  world._core:prop_set_color(handle, table.unpack(description.color))
  world._props = world._props or {}
  world._props[self] = true
  world._node_names:add(options.name, self)
  Scope.adopt(world, self, Prop.destroy)

  local resource = description.file or description.field
  if not resource then return self end
  local ok, failure = pcall(take_reference, self, resource)
  if ok then return self end
  self:destroy()
  error(failure, 0)
end

--- In world axes.
---@class mote.Box
---@field low mote.Vector
---@field high mote.Vector

---@param self mote.Prop
---@return mote.Box
local function box_round(self)
  local corners, size = CORNERS[self._description.shape] or assert(self._reference), { widths(self._description) }
  local low, high = vector.vec3(math.huge), vector.vec3(-math.huge)
  for corner = 0, 7 do
    local function along(axis)
      return ((corner >> (axis - 1)) % 2 == 0 and corners.low or corners.high)[axis] * size[axis]
    end
    local point = { self._core:prop_to_world(self._handle, along(1), along(2), along(3)) }
    for axis = 1, 3 do
      low[axis], high[axis] = math.min(low[axis], point[axis]), math.max(high[axis], point[axis])
    end
  end
  return { low = low, high = high }
end

--- A box round each prop that shows, in no order.
---@param world mote.World
---@return mote.Box[]
function prop.boxes(world)
  local boxes = {}
  for each in pairs(world._props or {}) do
    if each._description.visible then boxes[#boxes + 1] = box_round(each) end
  end
  return boxes
end

return prop
