--- The values of the game's Lua state in a snapshot. The files in values/ know Lua's own types, and this adds mote's.
local Packer = require("runtime.script.snapshot.values.packer")
local Unpacker = require("runtime.script.snapshot.values.unpacker")
local arguments = require("runtime.script.arguments")
local camera = require("runtime.script.camera")
local color = require("runtime.math.color")
local core = require("runtime.script.native.core")
local definition = require("runtime.effect.definition")
local errors = require("runtime.base.errors")
local field_edits = require("runtime.script.field_edits")
local fields = require("runtime.script.grid")
local format = require("runtime.script.snapshot.format")
local new_emitter = require("runtime.script.emitter")
local protected = require("runtime.script.hooks.protected")
local resources = require("runtime.effect.schema.resources")
local rotation = require("runtime.math.rotation")
local saved_meshes = require("runtime.script.meshes.saving")
local successors = require("runtime.script.loading.successors")
local tree = require("runtime.script.nested.tree")
local vector = require("runtime.math.vector")

local state = {}

--- The classes that are nothing but their fields, by name.
---@param mote mote
---@return table<string, table>
local function plain_classes(mote)
  local classes = {}
  for _, example in ipairs {
    vector.vec2(0),
    vector.vec3(0),
    vector.vec4(0),
    color.new(0, 0, 0, 0),
    rotation({ 0, 1, 0 }, 0),
    camera.constructor(),
    mote.range(0, 1),
    mote.choice { 0 },
    mote.param("any"),
    mote.curve { 0, 1 },
    mote.gradient { "#000000", "#ffffff" },
    mote.wave {},
    mote.shape.point(),
    mote.force.drag(),
    mote.collider.plane(),
  } do
    classes[getmetatable(example).__name] = getmetatable(example)
  end
  return classes
end

--- For each class of handle, whether one that is not in the snapshot is saved as one that has ended, or else left out.
local HAS_ENDED = {
  ["mote.instance"] = function(fx)
    return not fx._behaviour.alive
  end,
  ["mote.task"] = function(task)
    return not (task._thread or task._is_games)
  end,
  ["mote.listener"] = function(listener)
    return not listener._f
  end,
}
for _, class in ipairs { "mote.node", "mote.prop", "mote.light", "mote.surrounding" } do
  HAS_ENDED[class] = function()
    return true
  end
end

--- A field that a script made as it loaded is made again by that script, so its edits are enough.
---@param world mote.World
---@param grid mote.Grid
local function describe_field(world, grid, is_state, has_origin)
  local edits = has_origin and field_edits.is_tracked(grid) and field_edits.of(grid) or nil
  return {
    kind = grid.holds,
    resolution = grid.resolution,
    edits = edits,
    bytes = (is_state or not edits) and grid._cells:pack() or nil,
    in_use = (world._shared_resources or {})[grid] ~= nil,
  }
end

---@param saving mote.Saving
---@param packer mote.Packer
---@return table|false|nil
local function describe(saving, value, packer, is_state)
  local class = errors.class_of(value)
  if value == saving.world then return { kind = "world" } end
  if saving.numbers[value] then return { kind = "object", number = saving.numbers[value] } end
  if HAS_ENDED[class or false] then
    if not HAS_ENDED[class](value) then return false end
    local kept = class == "mote.instance"
        and { state = value.state, last = value._last, owner = tree.living_owner(value) }
      or nil
    return { kind = "ended", class = class, name = value.name, value = packer:add(kept, true) }
  end
  if class == "mote.emitter" then
    if value._is_departed then return false end
    local owner = packer:add(value._instance)
    return owner and { kind = "emitter", value = owner, key = value._definition.key, name = value.name } or false
  end
  if getmetatable(value) == "mote.event" then
    local copy = { name = value.name, fx = value.fx, id = value.id, value = value.value }
    copy.position, copy.velocity, copy.normal = value.position, value.velocity, value.normal
    return { kind = "alias", value = packer:add(copy) }
  end
  if resources.is_mesh(value) then return saved_meshes.describe(saving.world, value) end
  local newest = resources.is_grid(value) and field_edits.newest(value)
  if newest and newest ~= value then return { kind = "alias", value = packer:add(newest, is_state) } end
  if newest then return describe_field(saving.world, value, is_state, packer:has_origin(value)) end
  local script = definition.is_effect(value) and value.place and saving.script_numbers["@" .. value.place.file]
  -- A mod's functions are not in this state, so only its own script can make its effect again.
  if script and saving.scripts[script].finder then return { kind = packer:has_origin(value) and "named" or "lost" } end
  if script then
    return { kind = "effect", value = packer:add(value.source, true), number = script, line = value.place.line }
  end
end

---@param world mote.World
---@return mote.LuaState
local function lua_state(world)
  return {
    classes = plain_classes(world._module),
    is_left_out = format.is_snapshot,
    dump = string.dump,
    call_site = core.call_site,
    set_metatable = debug.setmetatable,
    load = function(dump)
      return assert(load(dump, nil, "b"))
    end,
  }
end

---@param saving mote.Saving
---@param roots table<integer, mote.Root>
---@return mote.Packer
function state.packer(saving, roots)
  local host = lua_state(saving.world)
  function host.environment_of(chunk_name)
    local script = saving.scripts[saving.script_numbers[chunk_name] or false]
    return script and script.environment
  end
  function host.describe(...)
    return describe(saving, ...)
  end
  return Packer.new(host, roots)
end

local function is_field(thing)
  return thing.kind == "numbers" or thing.kind == "vectors"
end

--- The script's own field, if the thing is one that it still makes.
---@param found? mote.Found
local function own_field(thing, found)
  local grid = thing.edits and found and resources.is_grid(found.value) and found.value
  local shape = { holds = thing.kind, resolution = thing.resolution or {} }
  return grid and field_edits.is_tracked(grid) and field_edits.fit(grid, shape) and grid or nil
end

--- A field that the world is using already is kept, so that the script which made it can still edit it.
local function field_for(world, thing, taken)
  local shape = { holds = thing.kind, resolution = thing.resolution or {} }
  for grid in pairs(thing.in_use and world._shared_resources or {}) do
    local is_alike = resources.is_grid(grid) and not taken[grid] and field_edits.fit(grid, shape)
    if is_alike and grid._cells:pack() == thing.bytes then return grid end
  end
  return fields.unpack(thing.kind, shape.resolution, thing.bytes or "") or format.refuse("a field is not whole")
end

--- The script's own effect if it still has that, and otherwise one made from what was written.
---@param values mote.Unpacker
---@param script mote.Script|false
local function effect_for(values, thing, found, script)
  local own = found and definition.is_effect(found.value) and found.value
  if own and found.owner.is_same then return own end
  local place = script and { file = script.file.path, line = thing.line or 0, on_disk = true }
  local written = values:is_whole { thing.value } and values:value(thing.value)
  local ok, made = false, nil
  if place and type(written) == "table" then
    ok, made = protected.try(definition.effect_at, written, place)
  end
  return own and (not ok or successors.likeness(own, made) > 0) and own or ok and made or nil
end

--- Makes the things that need no object of the restored world.
---@param world mote.World
---@param graph mote.Graph
---@param roots table<integer, mote.Root>
---@param scripts (mote.Script|false)[]
---@return mote.Unpacker
function state.prepare(world, graph, roots, scripts)
  local values, taken, effects = Unpacker.new(lua_state(world), graph, roots), {}, {}
  for number, thing in ipairs(graph.things) do
    local own = is_field(thing) and own_field(thing, values.found[number])
    if own or is_field(thing) and (thing.bytes or not thing.edits) then
      values.made[number] = own or field_for(world, thing, taken)
      taken[values.made[number]] = true
    end
    effects[#effects + 1] = thing.kind == "effect" and number or nil
  end
  saved_meshes.prepare(world, graph.things, values)
  for number, thing in ipairs(graph.things) do
    if thing.kind == "alias" then values.made[number] = values:value(thing.value) end
  end
  if effects[1] then values:fill(true) end
  for _, number in ipairs(effects) do
    local thing = graph.things[number]
    values.made[number] = effect_for(values, thing, values.found[number], scripts[thing.number or false])
  end
  return values
end

local function no_version()
  errors.raise("this instance has been destroyed")
end

--- A handle to something that had ended, on which each call does what it did then.
---@param world mote.World
local function ended(world, thing)
  local class = HAS_ENDED[thing.class or false] and arguments.classes[thing.class]
  if not class then return nil end
  local handle = { name = thing.name, _world = world, _core = world._core, _handle = 0, _serial = math.maxinteger }
  if thing.class == "mote.instance" then
    handle.world = world
    handle._behaviour = { world = world, asset = { event_names = {}, current = {}, newest = no_version } }
  end
  return setmetatable(handle, class)
end

--- One that was nested is linked to its owner again, which is still to hear the events that it has sent.
local function fill_ended(fx, kept)
  local owner = rawget(kept, "owner")
  fx.state, fx._last = rawget(kept, "state"), rawget(kept, "last")
  fx._link = errors.class_of(owner) == "mote.instance" and owner._behaviour.alive and { owner = owner } or nil
end

local function emitter_of(instance, thing)
  if errors.class_of(instance) ~= "mote.instance" then return nil end
  if not instance._behaviour.alive then return new_emitter(instance, thing) end
  local plan = instance._behaviour.asset.current.plan
  local index = plan.indices[thing.key or false]
  return index and new_emitter(instance, plan.definition.emitters[index + 1])
end

--- Makes the rest, and fills all of them.
---@param world mote.World
---@param things table[]
---@param values mote.Unpacker
---@param objects table<integer, table>
function state.fill(world, things, values, objects)
  local made = values.made
  for number, thing in ipairs(things) do
    if thing.kind == "world" then made[number] = world end
    if thing.kind == "object" then made[number] = objects[thing.number or false] end
    if thing.kind == "ended" then made[number] = ended(world, thing) end
    if thing.edits and made[number] == own_field(thing, values.found[number]) and made[number] then
      field_edits.replace(made[number], thing.edits)
    end
  end
  for number, thing in ipairs(things) do
    if thing.kind == "emitter" then
      made[number] = emitter_of(values:value(thing.value) or objects[thing.number or false], thing)
    end
  end
  saved_meshes.restore_poses(world, things, values)
  values:fill()
  for number, thing in ipairs(things) do
    local kept = thing.kind == "ended" and made[number] and values:value(thing.value)
    if type(kept) == "table" then fill_ended(made[number], kept) end
  end
end

return state
