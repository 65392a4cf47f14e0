--- The forces and colliders that a world adds, which act on all of its stored particles.
local Names = require("runtime.script.names")
local Scope = require("runtime.script.hooks.scope")
local TableCursor = require("runtime.effect.schema.table_cursor")
local arguments = require("runtime.script.arguments")
local colliders = require("runtime.effect.colliders")
local forces = require("runtime.effect.forces")
local node = require("runtime.script.node")
local types = require("runtime.effect.schema.types")
local pack = require("runtime.effect.table.modules").pack
local errors = require("runtime.base.errors")
local payer = require("runtime.script.payer")
local resources = require("runtime.script.loading.resources")

local world_physics = {}

local OPTIONS = types.record { { "name", types.string {} }, { "node", node.FIELD } }
local CHANGES = types.table {}

--- Of each sort: MOST_SURROUNDINGS in shaders/layout/world_physics.glsl.
world_physics.MOST = 32

world_physics.REGISTRIES = { forces = forces, colliders = colliders }

---@class mote.Surrounding: mote.Named
---@field _name? string
---@field _payer? string the mod that it is for
---@field _category "forces"|"colliders"
---@field _world mote.World
---@field _core mote.core.World
---@field _handle integer
---@field _module mote.Module
---@field _fields table checked
---@field _reference? mote.ResourceReference of its field or mesh
local Surrounding = {}

--- Refuses what only an emitter can give a meaning to.
---@param call string
---@param module mote.Module
---@param fields table checked
---@return mote.Resource?
local function check_plain(call, module, fields)
  if fields.node then errors.raise("%s: a world binds no names: pass { node = node }, or call attach", call) end
  local resource
  for _, name in ipairs(module.record.names) do
    local value = type(fields[name]) == "table" and (fields[name].value or fields[name])
    if value and value.kind == "resource" then
      resource = value
    elseif value and not value.numbers then
      errors.raise("%s: %s must be plain, with no range, choice or param: change it with set", call, name)
    end
  end
  return resource
end

---@param self mote.Surrounding
---@param fields table all of them, checked
---@param resource? mote.Resource a new one
local function write(self, fields, resource)
  local reference = self._reference
  if resource and reference and not self._world._destroyed then
    reference = resources.reference(self._world, resource)
  end
  self._core:surrounding_set(self._handle, pack(self._module, fields, reference and reference.asset_index))
  if reference ~= self._reference then self._reference:release() end
  self._fields, self._reference = fields, reference
end

--- Changes some of its fields. A new position is a jump: to push particles, move its node.
---@param changes table
function Surrounding:set(changes)
  local module, reader, fields = self._module, TableCursor.new("set"), {}
  for name, value in pairs(types.argument("set", "the fields", CHANGES, changes)) do
    local expected = module.record.fields[name]
    if not expected then
      reader:fail("unknown field %s%s", errors.show(name), errors.suggest(name, module.record.fields))
    end
    fields[name] = expected:check(value, reader:at(changes, name))
  end
  local wrong = module.settle and module.settle(fields)
  if wrong then reader:fail("%s", wrong) end
  local resource = check_plain("set", module, fields)
  for name, value in pairs(self._fields) do
    if fields[name] == nil then fields[name] = value end
  end
  write(self, fields, resource)
end

--- Its fields are then in the node's frame. With nil, it stays where it is.
---@param parent mote.Node?
function Surrounding:attach(parent)
  self._core:surrounding_attach(self._handle, node.handle("attach", self._world, parent))
end

function Surrounding:destroy()
  local is_alive = self._world._world_physics[self]
  if is_alive and Scope.postpones(self._world, self, Surrounding.destroy) then return end
  self._core:surrounding_destroy(self._handle)
  if self._reference then self._reference:release() end
  self._reference, self._world._world_physics[self] = nil, nil
  self._world._node_names:remove(self._name, self)
  Scope.disown(self)
end

arguments.define_class(Surrounding, "mote.surrounding")

---@param self mote.Surrounding
---@return fun() restore gives it back its fields, and raises if a file that they name can no longer be read
function world_physics.remember(self)
  local fields = self._fields
  return function()
    if self._fields ~= fields then write(self, fields, check_plain("set", self._module, fields)) end
  end
end

--- It raises for what a world cannot add.
---@param call string
---@param sort "forces"|"colliders"
---@param what any
---@return { kind: string, fields: table } checked
---@return mote.Resource?
function world_physics.check(call, sort, what)
  local registry = world_physics.REGISTRIES[sort]
  local checked = registry.field({}):check(what, TableCursor.new(("%s: the %s"):format(call, sort:sub(1, -2))))
  return checked, check_plain(call, registry.modules[checked.kind], checked.fields)
end

--- The mods' do not count, and nor do those that a reload is about to end.
---@param world mote.World
---@param sort "forces"|"colliders"
local function check_room(world, sort)
  local count = 0
  for each in pairs(world._world_physics) do
    if each._category == sort and not each._payer and not Names.is_hidden(each) then count = count + 1 end
  end
  if count >= world_physics.MOST then
    errors.raise("a world can have at most %d %s of its own: destroy one first", world_physics.MOST, sort)
  end
end

---@param call string
---@param sort "forces"|"colliders"
---@return fun(world: mote.World, what: table, options?: { name: string?, node: mote.Node? }): mote.Surrounding
local function adder(call, sort)
  return function(world, what, options)
    local checked, resource = world_physics.check(call, sort, what)
    local module = world_physics.REGISTRIES[sort].modules[checked.kind]
    options = types.options(call, OPTIONS, options)
    local parent, mod_name = node.handle(call, world, options.node), payer.of(world)
    if not mod_name then check_room(world, sort) end
    local handle = world._core:surrounding(sort == "colliders", module.reads_depth, parent, mod_name ~= nil)
    local self = setmetatable({
      name = options.name,
      _name = options.name,
      _world = world,
      _core = world._core,
      _handle = handle,
      _payer = mod_name,
      _category = sort,
      _module = module,
      _fields = checked.fields,
    }, Surrounding)
    world._world_physics[self] = true
    world._node_names:add(options.name, self)
    if resource then
      local ok, reference = pcall(resources.reference, world, resource)
      if not ok then
        self:destroy()
        error(reference, 0)
      end
      self._reference = reference
    end
    world._core:surrounding_set(handle, pack(module, checked.fields, self._reference and self._reference.asset_index))
    Scope.adopt(world, self, Surrounding.destroy)
    return self
  end
end

world_physics.add_force = adder("add_force", "forces")
world_physics.add_collider = adder("add_collider", "colliders")

return world_physics
