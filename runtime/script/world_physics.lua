--- The forces and colliders that a world adds, which act on all of its stored particles.
local Reader = require("runtime.effect.schema.table_cursor")
local Scope = require("runtime.script.hooks.scope")
local arguments = require("runtime.script.arguments")
local colliders = require("runtime.effect.colliders")
local field = require("runtime.effect.schema.types")
local forces = require("runtime.effect.forces")
local node = require("runtime.script.node")
local pack = require("runtime.effect.glsl.world_physics").pack
local problem = require("runtime.base.errors")
local resources = require("runtime.script.loading.resources")

local surroundings = {}

local OPTIONS = field.record { { "name", field.string {} }, { "node", node.FIELD } }
local CHANGES = field.table {}

surroundings.FAMILIES = { forces = forces, colliders = colliders }

---@class mote.Surrounding: mote.Named
---@field _name? string
---@field _sort "forces"|"colliders"
---@field _world mote.World
---@field _core mote.core.World
---@field _handle integer
---@field _member mote.Member
---@field _fields table checked
---@field _hold? mote.Hold of its field or mesh
local Surrounding = {}

--- Refuses what only an emitter can give a meaning to.
---@param call string
---@param member mote.Member
---@param fields table checked
---@return mote.Resource?
local function check_plain(call, member, fields)
  if fields.node then problem.raise("%s: a world binds no names: pass { node = node }, or call attach", call) end
  local resource
  for _, name in ipairs(member.record.names) do
    local value = type(fields[name]) == "table" and (fields[name].value or fields[name])
    if value and value.kind == "resource" then
      resource = value
    elseif value and not value.numbers then
      problem.raise("%s: %s must be plain, with no range, choice or param: change it with set", call, name)
    end
  end
  return resource
end

--- Changes some of its fields. A new position is a jump: to push particles, move its node.
---@param changes table
function Surrounding:set(changes)
  local member, reader, fields = self._member, Reader.new("set"), {}
  for name, value in pairs(field.argument("set", "the fields", CHANGES, changes)) do
    local expected = member.record.fields[name]
    if not expected then
      reader:fail("unknown field %s%s", problem.show(name), problem.suggest(name, member.record.fields))
    end
    fields[name] = expected:check(value, reader:at(changes, name))
  end
  local resource = check_plain("set", member, fields)
  for name, value in pairs(self._fields) do
    if fields[name] == nil then fields[name] = value end
  end

  local hold = self._hold
  if resource and hold and not self._world._destroyed then hold = resources.hold(self._world, resource) end
  self._core:surrounding_set(self._handle, pack(member, fields, hold and hold.place))
  if hold ~= self._hold then self._hold:release() end
  self._fields, self._hold = fields, hold
end

--- Its fields are then in the node's frame. With nil, it stays where it is.
---@param parent mote.Node?
function Surrounding:attach(parent)
  self._core:surrounding_attach(self._handle, node.handle("attach", self._world, parent))
end

function Surrounding:destroy()
  self._core:surrounding_destroy(self._handle)
  if self._hold then self._hold:release() end
  self._hold, self._world._surroundings[self] = nil, nil
  self._world._node_names:remove(self._name, self)
  Scope.disown(self)
end

arguments.seal(Surrounding, "mote.surrounding")

--- It raises for what a world cannot add.
---@param call string
---@param sort "forces"|"colliders"
---@param what any
---@return { kind: string, fields: table } checked
---@return mote.Resource?
function surroundings.check(call, sort, what)
  local family = surroundings.FAMILIES[sort]
  local checked = family.field({}):check(what, Reader.new(("%s: the %s"):format(call, sort:sub(1, -2))))
  return checked, check_plain(call, family.members[checked.kind], checked.fields)
end

---@param call string
---@param sort "forces"|"colliders"
---@return fun(world: mote.World, what: table, options?: { name: string?, node: mote.Node? }): mote.Surrounding
local function adder(call, sort)
  return function(world, what, options)
    local checked, resource = surroundings.check(call, sort, what)
    local member = surroundings.FAMILIES[sort].members[checked.kind]
    options = field.options(call, OPTIONS, options)
    local parent = node.handle(call, world, options.node)
    local handle = world._core:surrounding(sort == "colliders", member.reads_depth, parent)
    local self = setmetatable({
      name = options.name,
      _name = options.name,
      _world = world,
      _core = world._core,
      _handle = handle,
      _sort = sort,
      _member = member,
      _fields = checked.fields,
    }, Surrounding)
    world._surroundings[self] = true
    world._node_names:add(options.name, self)
    if resource then
      local ok, hold = pcall(resources.hold, world, resource)
      if not ok then
        self:destroy()
        error(hold, 0)
      end
      self._hold = hold
    end
    world._core:surrounding_set(handle, pack(member, checked.fields, self._hold and self._hold.place))
    Scope.adopt(world, self, Surrounding.destroy)
    return self
  end
end

surroundings.add_force = adder("add_force", "forces")
surroundings.add_collider = adder("add_collider", "colliders")

return surroundings
