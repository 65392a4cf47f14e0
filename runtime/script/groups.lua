--- Groups of instances, which a game draws, pauses and slows apart from each other.
local arguments = require("runtime.script.arguments")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local tree = require("runtime.script.nested.tree")
local types = require("runtime.effect.schema.types")

local groups = {}

--- MOTE_MAX_INSTANCE_GROUPS in runtime/scene/view/selection.h.
local MOST = 64

local LONGEST_NAME = 64

---@class mote.Group
---@field name string
---@field number integer from 0. Of the groups that have a depth collider, the lowest supplies the depth
---@field paused boolean
---@field time_scale number

---@class mote.World
---@field _groups? table<string, mote.Group>
---@field _has_no_game? boolean a command shows or checks mods in it, so any group that they name may be the game's

---@class mote.Instance
---@field _group mote.Group

groups.NAME = types.type("string", function(_, value, reader)
  if type(value) ~= "string" or value == "" or #value > LONGEST_NAME then
    reader:refuse(("a group's name, of 1 to %d bytes"):format(LONGEST_NAME), value)
  end
  return value
end) {}

groups.NAMES = types.list { item = groups.NAME, most = MOST }

local LAYER = types.number { endless = true }
local LAYER_RANGE = types.record { { "from", LAYER }, { "to", LAYER } }

--- Its ends may be named, or in order. It gives them as it takes them, so that `capture` can hand them to `draw`.
groups.LAYERS = types.type("table", function(_, value, reader)
  if type(value) == "table" and collections.list_length(value) == 2 then value = { from = value[1], to = value[2] } end
  if type(value) == "table" and value.from == -math.huge then
    value = collections.copy(value)
    value.from = nil
  end
  local range = LAYER_RANGE:check(value, reader)
  if range.from and range.to and range.from > range.to then
    reader:fail("%s run from %g to %g: put the lower first", reader.name, range.from, range.to)
  end
  return range
end) {}

local SETTINGS = types.record { { "paused", arguments.BOOLEAN }, { "time_scale", arguments.TIME_SCALE } }

---@return mote.Group
local function new_group(name, number)
  return { name = name, number = number, paused = false, time_scale = 1 }
end

---@param world mote.World
---@return table<string, mote.Group>
local function all_of(world)
  world._groups = world._groups or { world = new_group("world", 0), ui = new_group("ui", MOST - 1) }
  return world._groups
end

---@param world mote.World
---@param advice string
---@return mote.Group
local function find(world, call, name, advice)
  local all = all_of(world)
  return all[name]
    or errors.raise("%s: unknown group %s%s. %s", call, errors.show(name), errors.suggest(name, all), advice)
end

local ADD_FIRST = "Make a new one with add_group, or spawn in it"

---@param world mote.World
---@return integer
local function count(world)
  return #collections.sorted_keys(all_of(world))
end

---@param world mote.World
---@return mote.Group
local function find_or_add(world, call, name)
  local all = all_of(world)
  if not all[name] then
    if count(world) == MOST then errors.raise("%s: a world has at most %d groups", call, MOST) end
    all[name] = new_group(name, count(world) - 1)
  end
  return all[name]
end

--- The group of a new instance. With no name, it is that of the instance whose hook or task is running.
---@param world mote.World
---@param name? string
---@return mote.Group
function groups.for_spawn(world, name)
  if not name then return world._running and world._running.owner._group or all_of(world).world end
  return find_or_add(world, "spawn", name)
end

--- It raises unless a mod may spawn in this group. The game's hooks may make one, even in an instance of a mod's.
---@param world mote.World
---@param name? string
function groups.check_for_mod(world, name)
  if name and not world._has_no_game then find(world, "spawn", name, "A mod can use only the game's groups") end
end

--- Moves an instance, with all that are nested in it.
---@param fx mote.Instance
---@param group mote.Group
function groups.move(fx, group)
  for _, each in ipairs(tree.all(fx)) do
    each._group = group
    each._core:set_group(each._handle, group.number)
  end
  tree.refresh(fx)
end

--- The same for one that has just been made, and so has the settings that the runtime starts it with.
---@param fx mote.Instance
---@param group mote.Group
function groups.join(fx, group)
  fx._group = group
  if group.number ~= 0 or group.paused or group.time_scale ~= 1 then groups.move(fx, group) end
end

---@param world mote.World
---@param group mote.Group
---@param paused boolean
---@param time_scale number
local function change(world, group, paused, time_scale)
  if group.paused == paused and group.time_scale == time_scale then return end
  group.paused, group.time_scale = paused, time_scale
  for _, fx in pairs(world._instances) do
    if fx._group == group and not fx._link then tree.refresh(fx) end
  end
end

---@param world mote.World
local function check_alive(world)
  if world._destroyed then errors.raise("this world has been destroyed") end
end

--- `world:add_group`.
---@param world mote.World
---@param name string
function groups.add(world, name)
  check_alive(world)
  find_or_add(world, "add_group", types.argument("add_group", "the name", groups.NAME, name))
end

--- `world:set_group`. A setting that is left out stays as it is.
---@param world mote.World
---@param name string
---@param settings? { paused: boolean?, time_scale: number? }
function groups.set(world, name, settings)
  check_alive(world)
  local group = find(world, "set_group", types.argument("set_group", "the name", groups.NAME, name), ADD_FIRST)
  local given = types.options("set_group", SETTINGS, settings)
  if given.paused == nil then given.paused = group.paused end
  change(world, group, given.paused, given.time_scale or group.time_scale)
end

--- What the runtime takes for a list of groups and a range of layers. Nil stands for no limit.
---@param world mote.World
---@param call string
---@param options? table with `groups` as NAMES gives them, and `layers` as LAYERS does
---@return integer? mask a bit for each group
---@return number? from
---@return number? to
function groups.selection(world, call, options)
  if not options then return end
  local mask, layers = options.groups and 0, options.layers
  for _, name in ipairs(options.groups or {}) do
    mask = mask | 1 << find(world, call, name, ADD_FIRST).number
  end
  return mask, layers and layers.from, layers and layers.to
end

--- Their names and settings, oldest first.
---@param world mote.World
---@return { name: string, paused: boolean, time_scale: number }[]
function groups.save(world)
  local all, saved = all_of(world), {}
  for name, group in pairs(all) do
    saved[#saved + 1] = { name = name, paused = group.paused, time_scale = group.time_scale }
  end
  table.sort(saved, function(a, b)
    return all[a.name].number < all[b.name].number
  end)
  return saved
end

--- It raises unless the world has room for the saved groups beside its own.
---@param world mote.World
---@param saved { name: string }[]
function groups.check_saved(world, saved)
  local names = collections.copy(all_of(world))
  for _, each in ipairs(saved) do
    names[each.name] = each
  end
  if #collections.sorted_keys(names) > MOST then
    errors.raise("restore: the world and the snapshot have over %d groups between them", MOST)
  end
end

--- Puts back what `save` gave. A group that it lacks stays, since the game may still draw it, with its first settings.
---@param world mote.World
---@param saved { name: string, paused: boolean, time_scale: number }[]
function groups.restore(world, saved)
  local settings = {}
  for _, each in ipairs(saved) do
    settings[find_or_add(world, "restore", each.name)] = each
  end
  for _, group in pairs(all_of(world)) do
    local wanted = settings[group] or new_group()
    change(world, group, wanted.paused, wanted.time_scale)
  end
end

return groups
