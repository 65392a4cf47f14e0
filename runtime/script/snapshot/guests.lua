--- The values of each mod's Lua state in a snapshot: its variables, states, tasks and listeners. The mod's state packs
--- them itself, in sandbox/guest/saving.lua, and leaves the game's objects among them for the game's state to pack.
local batches = require("runtime.script.snapshot.values.batches")
local callbacks = require("runtime.script.mods.sandbox.callbacks")
local codes = require("runtime.script.snapshot.codes")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local listener = require("runtime.script.hooks.listener")
local scripts = require("runtime.script.snapshot.scripts")
local task = require("runtime.script.hooks.task")

local guests = {}

--- The host's objects cross in batches of this many.
local BATCH = 4096

local function is_older(a, b)
  return (a._serial or a._behaviour.serial) < (b._serial or b._behaviour.serial)
end

--- A mod's tasks and listeners that are under way.
---@param mod mote.Mod
---@param tasks mote.Task[] is added to
---@param listeners mote.Listener[] the same
function guests.find(mod, tasks, listeners)
  for object in pairs(mod.ownership.keepers) do
    local class = errors.class_of(object)
    if class == "mote.task" then tasks[#tasks + 1] = object end
    if class == "mote.listener" then listeners[#listeners + 1] = object end
  end
end

--- Gives the records of a mod's tasks and listeners their `body` and `thread`, which are things of the mod's own.
---@param saving mote.Saving
---@param mod mote.Mod
---@param records table<table, table> of the tasks and listeners
---@param script_records table[]
---@return table
function guests.save(saving, mod, records, script_records)
  local _ <close> = mod.bridge:lift_memory()
  local owners, started, ends = {}, {}, {}
  for _, object in ipairs(collections.sorted_keys(mod.ownership.keepers, is_older)) do
    if records[object] then
      started[#started + 1], ends[#ends + 1] = records[object], mod.ownership.keepers[object]
    elseif saving.numbers[object] then
      owners[#owners + 1] = object
    end
  end
  local fields, bodies, random =
    mod.bridge:call_saving("save", scripts.mod_sources(saving.scripts, script_records, mod), owners, ends)
  local graph = { random = random, fields = {} }
  for _, list in ipairs(batches.LISTS) do
    graph[list] = {}
    repeat
      local batch = mod.bridge:call_saving("take", list, #graph[list] + 1)
      batches.append(graph[list], batch)
    until batch[1] == nil
  end
  mod.bridge:call_saving("close")

  codes.name(batches.unflatten(graph), saving.script_numbers)
  for _, thing in ipairs(graph.things) do
    if thing.kind == "host" then
      thing.value = saving.packer:add(thing.value, true)
      if thing.value and saving.packer.graph.things[thing.value[1]].kind == "lost" then thing.kind = "lost" end
    end
  end
  for index, owner in ipairs(owners) do
    graph.fields[index] = { number = saving.numbers[owner], value = fields[index] }
  end
  for index, record in ipairs(started) do
    record.mod, record.body, record.thread = mod.name, bodies[index].body, bodies[index].thread
  end
  return graph
end

--- One mod's part of a restore.
---@class mote.GuestRestore
---@field mod mote.Mod
---@field number integer of the mod, in the snapshot
---@field graph table
---@field lifted? table closing it holds the mod to its budget of memory again

--- Has the mod's state make its values. Each of its tasks and listeners that can go on gains a `callback`, and
--- `incomplete` the number of each object whose fields are not whole.
---@param self mote.GuestRestore
---@param saved table
---@param found (mote.Script|false)[]
---@param incomplete table<any, boolean>
function guests.prepare(self, saved, found, incomplete)
  local mod, graph, fields, started, bodies = self.mod, self.graph, {}, {}, {}
  self.lifted = mod.bridge:lift_memory()
  -- A save that ran out of memory has left its graph behind.
  mod.bridge:call_saving("close")
  local own_scripts = {}
  for number, script in ipairs(found) do
    own_scripts[number] = saved.scripts[number].mod == mod.name and script
  end
  codes.find(graph, own_scripts)
  batches.flatten(graph)
  for _, list in ipairs(batches.LISTS) do
    local given = 0
    repeat
      local batch = batches.from(graph[list], given + 1)
      given = given + #batch
      mod.bridge:call_saving("give", list, batch)
    until batch[1] == nil
  end
  for index, each in ipairs(graph.fields) do
    fields[index] = each.value
  end
  for _, list in ipairs { saved.tasks, saved.listeners } do
    for _, each in ipairs(list) do
      if each.mod == mod.name then
        started[#started + 1] = each
        bodies[#started] = { body = each.body, thread = each.thread, name = list == saved.listeners and each.name }
      end
    end
  end
  local whole, made, has_lost =
    mod.bridge:call_saving("prepare", scripts.mod_sources(found, saved.scripts, mod), fields, bodies)
  for index, each in ipairs(graph.fields) do
    incomplete[each.number] = incomplete[each.number] or has_lost or not whole[index]
  end
  incomplete[self.number] = incomplete[self.number] or has_lost
  for index, each in ipairs(started) do
    each.callback, each.guest = made[index], mod
  end
end

--- Makes a task or a listener of a mod's.
---@param restoring mote.Restoring
---@param saved table
---@param behaviour? mote.Behaviour
---@param source? mote.Instance|mote.World of a listener
---@return mote.Owned?
function guests.make(restoring, saved, behaviour, source)
  local made
  if source then
    made = source:on(saved.name, callbacks.hearing(saved.guest, saved.callback))
    made._behaviour = behaviour or listener.ORPHAN
  elseif behaviour then
    local body = callbacks.stepping(saved.callback)
    made = task.resumed(behaviour, body, coroutine.create(body), saved, restoring.bytes)
  end
  if made then saved.guest.ownership:keep(made, saved.callback) end
  return made
end

--- Hands the mod's state the game's objects, which now exist, and has it fill its values.
---@param self mote.GuestRestore
---@param values mote.Unpacker the game's
---@param objects table<integer, table>
function guests.fill(self, values, objects)
  local mod, graph, hosts, owners, fields = self.mod, self.graph, {}, {}, {}
  for number, thing in ipairs(graph.things) do
    local value = thing.kind == "host" and values:value(thing.value)
    hosts[#hosts + 1] = (errors.class_of(value) or ""):find("^mote%.") and { number, value } or nil
    if #hosts == BATCH or number == #graph.things then
      mod.bridge:call_saving("place", hosts)
      hosts = {}
    end
  end
  local has_fields = {}
  for _, each in ipairs(graph.fields) do
    local owner = objects[each.number]
    if owner and owner._behaviour then
      owners[#owners + 1], fields[#owners + 1], has_fields[owner] = owner, each.value, true
    end
  end
  owners[#owners + 1] = not has_fields[mod.handle] and mod.handle or nil
  mod.bridge:call_saving("fill", owners, fields, graph.random)
end

--- Call whether or not the restore has gone through.
---@param self mote.GuestRestore
function guests.close(self)
  local _ <close> = self.lifted
  if self.lifted and self.mod.is_on then self.mod.bridge:call_saving("close") end
end

return guests
