--- A playing copy of an effect. Its handle may be dropped: it lives until it is released, or its world is.
local here = (...):match("^(.*)%.")
local library = require(here .. ".library") ---@module "mote.love.library"
local mesh = require(here .. ".mesh") ---@module "mote.love.mesh"
local values = require(here .. ".values") ---@module "mote.love.values"

local ffi = require("ffi")

local instance = {}

local C = library.C

---@class mote.love.Instance
---@field id ffi.cdata* a MoteInstanceId
---@field world mote.love.World
local Instance = {}
Instance.__index = Instance

local function call(self, name, ...)
  self.world:_check()
  library.call(name, self.id, ...)
end

local function info_of(self)
  local info = ffi.new("MoteInstanceInfo")
  call(self, "mote_get_instance_info", info)
  return info --[[@as any]]
end

--- The next update's births are spread along the way there.
---@param x number
---@param y number
function Instance:moveTo(x, y)
  call(self, "mote_set_instance_position", values.vector(x, y))
end

--- It jumps there, and leaves no streak.
---@param x number
---@param y number
function Instance:setPosition(x, y)
  call(self, "mote_teleport_instance", values.vector(x, y))
end

---@return number x
---@return number y
function Instance:getPosition()
  local info = info_of(self)
  return info.position.x, info.position.y
end

---@param angle number
function Instance:setAngle(angle)
  call(self, "mote_set_instance_rotation", values.rotation(angle))
end

---@param x number
---@param y? number
function Instance:setScale(x, y)
  call(self, "mote_set_instance_scale", values.scale(x, y))
end

--- A vector or a colour is a table, or its numbers one by one.
---@param name string
---@param value number|string|number[]
function Instance:set(name, value, ...)
  call(self, "mote_set_param", values.param(name, ... and { value, ... } or value))
end

---@param name string
---@return number ...
function Instance:get(name)
  local value = ffi.new("MoteValue")
  call(self, "mote_get_param", name, value)
  return values.unpack(value)
end

local EMIT_OPTIONS = { vx = "number", vy = "number", color = "table", size = "number", attributes = "table" }

--- They are born in the next update, at the emitter or else at x, y.
---@param emitter string
---@param count number
---@param x? number
---@param y? number
---@param options? { vx?: number, vy?: number, color?: number[], size?: number, attributes?: table }
function Instance:emit(emitter, count, x, y, options)
  options = values.options(options, EMIT_OPTIONS)
  local id = ffi.new("MoteEmitterId")
  call(self, "mote_find_emitter", emitter, id)
  local position = x and values.vector(x, y --[[@as number]])
  local color, attributes = options.color and values.color(options.color), { values.list(options.attributes) }
  local description = ffi.new("MoteEmitDesc", {
    position = position,
    velocity = values.vector(options.vx or 0, options.vy or 0),
    color = color,
    size = options.size,
    attributes = options.attributes and attributes,
  })
  library.call_holding({ position, color, attributes, options }, "mote_emit", id, count, description)
end

--- For the effect's shapes that say `mesh = name`. With no mesh, they give no births.
---@param name string
---@param bound? mote.love.Mesh
function Instance:bindMesh(name, bound)
  if bound ~= nil and not mesh.is_mesh(bound) then library.fail("bindMesh takes a mesh from world:newMesh") end
  call(self, "mote_bind_mesh", name, bound and bound.id or ffi.new("MoteMeshId"))
end

--- The newest of that name among the effects that are nested in it.
---@param name string
---@return mote.love.Instance?
function Instance:getEffect(name)
  local id = ffi.new("MoteInstanceId")
  self.world:_check()
  if
    type(name) == "string" and library.try("mote_find_nested_instance", self.id, name, id) == C.MOTE_ERROR_NOT_FOUND
  then
    return nil
  end
  call(self, "mote_find_nested_instance", name, id)
  return instance.handle(self.world, id)
end

--- The instance that it is nested in.
---@return mote.love.Instance?
function Instance:getOwner()
  return instance.handle(self.world, info_of(self).owner)
end

--- Multiplies the colour of its particles. It takes what love.graphics.setColor does.
---@param red number|number[]
function Instance:setTint(red, ...)
  call(self, "mote_set_instance_tint", values.color(type(red) == "table" and red or { red, ... }))
end

---@param visible boolean
function Instance:setVisible(visible)
  call(self, "mote_set_instance_visible", visible)
end

---@param paused boolean
function Instance:setPaused(paused)
  call(self, "mote_set_instance_paused", paused)
end

--- Ends its rates and bursts. The living finish their lives.
function Instance:stop()
  call(self, "mote_stop_instance")
end

function Instance:restart()
  call(self, "mote_restart_instance")
end

--- Whether it has been released, by a call, by `once` or with its world.
---@return boolean
function Instance:isDestroyed()
  return library.try("mote_get_instance_info", self.id, ffi.new("MoteInstanceInfo")) ~= C.MOTE_SUCCESS
end

--- Whether nothing is alive, or still to be born.
---@return boolean
function Instance:isFinished()
  return self:isDestroyed() or info_of(self).finished
end

---@return boolean released false if it already was
function Instance:release()
  if self:isDestroyed() then return false end
  call(self, "mote_destroy_instance")
  return true
end

--- One instance has one handle, so that a game can compare them and use them as keys.
---@param world mote.love.World
---@param id any a MoteInstanceId
---@return mote.love.Instance?
function instance.handle(world, id)
  if id.bits == 0 then return nil end
  local key = tostring(id.bits)
  local handle = world._handles[key] or setmetatable({ id = ffi.new("MoteInstanceId", id), world = world }, Instance)
  world._handles[key] = handle
  return handle
end

---@class mote.love.SpawnOptions
---@field angle? number
---@field scale? number
---@field params? table<string, number|string|number[]>
---@field seed? integer
---@field once? boolean it is released when it finishes
---@field tint? number[]
---@field group? string
---@field onFinish? fun(instance: mote.love.Instance) is called each time that it finishes

---@class mote.love.NestedSpawnOptions: mote.love.SpawnOptions
---@field delay? number
---@field space? "local"|"world"

local SPAWN_OPTIONS = {
  angle = "number",
  scale = "number",
  params = "table",
  seed = "number",
  once = "boolean",
  tint = "table",
  group = "string",
  onFinish = "function",
}
local NESTED_OPTIONS = setmetatable({ delay = "number", space = "string", group = false }, { __index = SPAWN_OPTIONS })

--- What is left out stays zero, so that a nested effect's entry gives it.
---@return ffi.cdata* description a MoteSpawnDesc
---@return table memory that it points into
local function describe(position, options)
  local items, count = values.list(options.params)
  local tint = options.tint and values.color(options.tint)
  local description = ffi.new("MoteSpawnDesc") --[[@as any]]
  description.position, description.seed, description.once = position, options.seed or 0, options.once or false
  description.params.items, description.params.count = count > 0 and items or nil, count
  description.group, description.tint = options.group, tint
  if options.angle then description.rotation = values.rotation(options.angle) end
  if options.scale then description.scale = values.scale(options.scale) end
  return description, { items, tint, options }
end

local function spawned(world, id, options)
  local handle = assert(instance.handle(world, id))
  if options.onFinish then world:_await_finish(handle, options.onFinish) end
  return handle
end

---@param world mote.love.World
---@param effect string
---@param position ffi.cdata*
---@param options? mote.love.SpawnOptions
---@return mote.love.Instance
function instance.spawn(world, effect, position, options)
  options = values.options(options, SPAWN_OPTIONS)
  local id, description, memory = ffi.new("MoteInstanceId"), describe(position, options)
  library.call_holding(memory, "mote_spawn", world.id, effect, description, id)
  return spawned(world, id, options)
end

--- Plays an effect, or the entry of that name in its `effects`, as a part of it. That is `once` by default.
---@param effect string
---@param x? number
---@param y? number
---@param options? mote.love.NestedSpawnOptions
---@return mote.love.Instance
function Instance:spawn(effect, x, y, options)
  self.world:_check()
  options = values.options(options, NESTED_OPTIONS)
  local space = options.space or "local"
  if space ~= "local" and space ~= "world" then library.fail('space must be "local" or "world"') end
  local nesting = ffi.new("MoteNestingDesc", options.delay or 0, space == "world", options.once == false)
  local id, description, memory = ffi.new("MoteInstanceId"), describe(values.vector(x or 0, y or 0), options)
  library.call_holding(memory, "mote_spawn_nested", self.id, effect, description, nesting, id)
  return spawned(self.world, id, options)
end

return instance
