--- What a script keeps in `state`, as a flat list of things, so that cycles and any depth of nesting are saved.
--- A value is a boolean, a number or a string, or else a list of the number of one thing.
local camera = require("runtime.script.camera")
local color = require("runtime.math.color")
local errors = require("runtime.base.errors")
local fields = require("runtime.script.grid")
local format = require("runtime.script.snapshot.format")
local new_emitter = require("runtime.script.emitter")
local resources = require("runtime.effect.schema.resources")
local rotation = require("runtime.math.rotation")
local vector = require("runtime.math.vector")

local state = {}

local SCALARS = { boolean = true, number = true, string = true }

--- The classes that are nothing but their fields, by name.
local CLASSES = {}
for _, example in ipairs {
  vector.vec2(0),
  vector.vec3(0),
  vector.vec4(0),
  color.new(0, 0, 0, 0),
  rotation({ 0, 1, 0 }, 0),
  camera.constructor(),
} do
  CLASSES[getmetatable(example).__name] = getmetatable(example)
end

---@class mote.Packer
---@field things table[]
---@field private world mote.World
---@field private numbers table<table, integer> of the objects that are saved
---@field private known table<table, integer[]>
---@field private waiting table[] originals, in the order of their things
local Packer = {}
Packer.__index = Packer

---@param world mote.World
---@param numbers table<table, integer>
---@return mote.Packer
function state.packer(world, numbers)
  return setmetatable({ things = {}, world = world, numbers = numbers, known = {}, waiting = {} }, Packer)
end

--- Nil for what cannot be saved, such as a task.
---@private
function Packer:thing_for(value)
  local class = errors.class_of(value)
  if value == self.world then return { kind = "world" } end
  if self.numbers[value] then return { kind = "object", number = self.numbers[value] } end
  if class == "mote.emitter" then
    local number = self.numbers[value._instance]
    return number and { kind = "emitter", number = number, key = value._definition.key }
  end
  if resources.is_grid(value) then
    local in_use = (self.world._shared_resources or {})[value] ~= nil
    return { kind = value.holds, resolution = value.resolution, bytes = value._cells:pack(), in_use = in_use }
  end
  if not CLASSES[class] and class and class:find("^mote%.") then return nil end
  return { kind = CLASSES[class] and class or "table", entries = {} }
end

---@param value any
---@return any packed nil if it cannot be saved
function Packer:add(value)
  if SCALARS[type(value)] then return value end
  if type(value) ~= "table" or self.known[value] then return self.known[value] end
  local thing = self:thing_for(value)
  if not thing then return nil end
  local number = #self.things + 1
  self.things[number], self.waiting[number], self.known[value] = thing, value, { number }
  return self.known[value]
end

--- Follows the tables that have been added.
---@return table[] things
function Packer:finish()
  for number, thing in ipairs(self.things) do
    for key, value in next, thing.entries and self.waiting[number] or {} do
      local packed_key, packed_value = self:add(key), self:add(value)
      if packed_key ~= nil and packed_value ~= nil then
        table.insert(thing.entries, packed_key)
        table.insert(thing.entries, packed_value)
      end
    end
  end
  return self.things
end

--- A field that the world is using already is kept, so that the script which made it can still edit it.
local function field_for(world, thing, taken)
  for grid in pairs(thing.in_use and world._shared_resources or {}) do
    local is_alike = resources.is_grid(grid)
      and not taken[grid]
      and grid.holds == thing.kind
      and table.concat(grid.resolution, " ") == table.concat(thing.resolution or {}, " ")
    if is_alike and grid._cells:pack() == thing.bytes then return grid end
  end
  return fields.unpack(thing.kind, thing.resolution or {}, thing.bytes or "") or format.refuse("a field is not whole")
end

--- Makes the things that need no object of the restored world.
---@param world mote.World
---@param things table[]
---@return table<integer, any> made
function state.prepare(world, things)
  local made, taken = {}, {}
  for number, thing in ipairs(things) do
    if thing.kind == "numbers" or thing.kind == "vectors" then
      made[number] = field_for(world, thing, taken)
      taken[made[number]] = true
    elseif thing.kind == "table" or CLASSES[thing.kind] then
      made[number] = setmetatable({}, CLASSES[thing.kind])
    end
  end
  return made
end

---@param made table<integer, any>
---@param packed any
---@return any
function state.value(made, packed)
  if type(packed) == "table" then return made[packed[1] or false] end
  return packed
end

local function emitter_of(instance, key)
  if errors.class_of(instance) ~= "mote.instance" then return nil end
  local plan = instance._behaviour.asset.current.plan
  local index = plan.indices[key or false]
  return index and new_emitter(instance, plan.definition.emitters[index + 1])
end

--- Makes the rest, and fills the tables.
---@param world mote.World
---@param things table[]
---@param made table<integer, any>
---@param objects table<integer, table>
function state.fill(world, things, made, objects)
  for number, thing in ipairs(things) do
    local object = objects[thing.number or false]
    if thing.kind == "world" or thing.kind == "object" then made[number] = thing.kind == "world" and world or object end
    if thing.kind == "emitter" then made[number] = emitter_of(object, thing.key) end
  end
  for number, thing in ipairs(things) do
    for index = 2, (thing.kind == "table" or CLASSES[thing.kind]) and #thing.entries or 0, 2 do
      local key = state.value(made, thing.entries[index - 1])
      if key ~= nil and key == key then rawset(made[number], key, state.value(made, thing.entries[index])) end
    end
  end
end

return state
