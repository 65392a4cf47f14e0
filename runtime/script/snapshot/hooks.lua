--- The Lua that is under way in a snapshot: each instance's and scene's behaviour, and the tasks and listeners that
--- scripts have started. What the game started with its own functions is not saved.
local codes = require("runtime.script.snapshot.codes")
local listener = require("runtime.script.hooks.listener")
local task = require("runtime.script.hooks.task")

local hooks = {}

--- The fields of an instance or a scene that are not the script's to set.
local FIXED_FIELDS = { name = true, world = true, state = true, width = true, height = true }

---@type table<function, integer>
local hashes = setmetatable({}, { __mode = "k" })

--- It is 0 for none, and for one that is not written in Lua.
---@param f? function
---@return integer
local function hash_of(f)
  if not f or debug.getinfo(f, "S").what == "C" then return 0 end
  hashes[f] = hashes[f] or codes.hash(f)
  return hashes[f]
end

---@param script_numbers table<string, integer> by chunk name
---@param f? function
local function is_scripts(script_numbers, f)
  return f ~= nil and script_numbers[debug.getinfo(f, "S").source] ~= nil
end

--- The tasks and listeners whose functions are in these scripts.
---@param world mote.World
---@param script_numbers table<string, integer>
---@return mote.Task[]
---@return mote.Listener[]
function hooks.find(world, script_numbers)
  local tasks, listeners, all = {}, {}, listener.append_all(world._listeners, {})
  for _, behaviour in ipairs(world._active) do
    for _, each in ipairs(behaviour.tasks) do
      if each._thread and is_scripts(script_numbers, each._body) then tasks[#tasks + 1] = each end
    end
  end
  for _, fx in pairs(world._instances) do
    listener.append_all(fx._listeners, all)
  end
  for _, each in ipairs(all) do
    if each._behaviour and is_scripts(script_numbers, each._f) then listeners[#listeners + 1] = each end
  end
  return tasks, listeners
end

---@param saving mote.Saving
---@param behaviour mote.Behaviour
---@return table
function hooks.save_behaviour(saving, behaviour)
  local fields = {}
  for key, value in pairs(behaviour.owner) do
    if not (FIXED_FIELDS[key] or type(key) == "string" and key:find("^_")) then fields[key] = value end
  end
  local is_mods = behaviour.asset.owner or behaviour.hooks.on_start ~= behaviour:own_start()
  return {
    clock = behaviour.clock,
    start = behaviour.started and not behaviour.asset.owner and hash_of(behaviour:own_start()) or nil,
    has_own_start = behaviour.has_own_start,
    has_mods_start = is_mods and true or nil,
    skipped = behaviour.skipped,
    skips_emits = behaviour.skips_emits,
    ends_at = behaviour.owner._ends_at,
    fields = next(fields) and saving.packer:add(fields, true),
  }
end

---@param saving mote.Saving
---@param each mote.Task
---@param into table
---@return table
function hooks.save_task(saving, each, into)
  local waits = { [coroutine.yield] = true, [getmetatable(saving.world).save] = true }
  into.behaviour, into.body = saving.numbers[each._behaviour.owner], saving.packer:add(each._body)
  into.hash, into.thread = hash_of(each._body), saving.packer:add_thread(each._thread, waits)
  into.is_saving = each._thread == saving.thread or each._given ~= nil or nil
  into.wake, into.next_update = each._wake, each._next_update
  into.has_run = not saving.world._unfinished or each._run_in == saving.world._updates or nil
  return into
end

---@param saving mote.Saving
---@param each mote.Listener
---@param sources table<mote.Listeners, integer> the numbers of their instances
---@param into table
---@return table
function hooks.save_listener(saving, each, sources, into)
  into.behaviour, into.source = saving.numbers[each._behaviour.owner], sources[each._among]
  into.body = saving.packer:add(each._f)
  return into
end

--- Ends the tasks and listeners of these scripts that outlast the instances, such as a scene's. The task that is calling
--- `restore` goes on, and so do those of a scene that is not in the snapshot.
---@param restoring mote.Restoring
---@param script_numbers table<string, integer>
function hooks.end_present(restoring, script_numbers)
  for _, list in ipairs { hooks.find(restoring.world, script_numbers) } do
    for _, each in ipairs(list) do
      local behaviour = each._behaviour
      if each._thread and coroutine.status(each._thread) ~= "suspended" then
        restoring.callers[behaviour] = hash_of(each._body)
      elseif not behaviour.alive or restoring.records[behaviour.owner] then
        each:cancel()
      end
    end
  end
end

--- Makes the tasks and listeners that can go on. They get their functions once all values have been filled.
---@param restoring mote.Restoring
---@param values mote.Unpacker
function hooks.make(restoring, saved, values)
  local world, objects = restoring.world, restoring.objects
  for _, list in ipairs { saved.tasks, saved.listeners } do
    for _, each in ipairs(list) do
      local owner, source = objects[each.behaviour or false], objects[each.source or false]
      local behaviour, body, thread = owner and owner._behaviour, values:value(each.body), values:value(each.thread)
      local made
      if not (type(body) == "function" and values:is_whole { each.body, each.thread }) then
        restoring.incomplete[each.owner or false] = not each.is_later or restoring.incomplete[each.owner or false]
      elseif list == saved.tasks and behaviour and type(thread) == "thread" then
        made = restoring.callers[behaviour] ~= each.hash
          and task.resumed(behaviour, body, thread, each, restoring.bytes)
      elseif list == saved.listeners and each.name and (not each.source or source and source.on) then
        made = (source or world):on(each.name, body)
        made._behaviour = behaviour or listener.ORPHAN
      end
      if made then
        objects[each.number], restoring.records[made] = made, each
      end
    end
  end
end

---@param behaviour mote.Behaviour
---@param saved table
---@param values mote.Unpacker
function hooks.restore_behaviour(behaviour, saved, values)
  local fields = values:value(saved.fields)
  behaviour.clock, behaviour.skipped, behaviour.skips_emits = saved.clock, saved.skipped, saved.skips_emits
  behaviour.has_own_start, behaviour.owner._ends_at = saved.has_own_start, saved.ends_at
  for key, value in pairs(type(fields) == "table" and fields or {}) do
    if not (FIXED_FIELDS[key] or type(key) == "string" and key:find("^_")) then behaviour.owner[key] = value end
  end
end

--- Whether it can go on from where it was, so that its `on_start` need not run again.
---@param restoring mote.Restoring
---@param behaviour mote.Behaviour
---@param values mote.Unpacker
---@return boolean
local function can_go_on(restoring, behaviour, values)
  local record = restoring.records[behaviour.owner]
  local saved = record.behaviour
  return saved ~= nil
    and saved.start == hash_of(behaviour:own_start())
    and not restoring.incomplete[record.number]
    and values:is_whole { record.state, saved.fields }
end

--- Programs written for snapshots that held no tasks start theirs again in `on_reload`. The restored ones then give way.
---@param behaviour mote.Behaviour
---@param restored mote.Owned[] its tasks and listeners
local function call_on_reload(behaviour, restored)
  local serial, started = behaviour.world._serial, {}
  behaviour:reload("restore")
  for member in pairs(behaviour.scope and behaviour.scope.members or {}) do
    if member._serial > serial then started[getmetatable(member)] = true end
  end
  for _, each in ipairs(not behaviour.world._destroyed and restored or {}) do
    if started[getmetatable(each)] then each:cancel() end
  end
end

---@param behaviour mote.Behaviour
---@param goes_on boolean
---@param restored mote.Owned[] its tasks and listeners
local function tell(behaviour, goes_on, restored)
  if behaviour.hooks.on_reload then return call_on_reload(behaviour, restored) end
  if goes_on then return end
  local skipped_emits = behaviour.skips_emits
  behaviour.skips_emits = true
  behaviour:reload("restore")
  behaviour.skips_emits = skipped_emits
end

--- Runs whatever hook a restore calls for in each behaviour.
---@param restoring mote.Restoring
---@param behaviours mote.Behaviour[]
---@param values mote.Unpacker
function hooks.tell_all(restoring, behaviours, values)
  local restored = {}
  for object in pairs(restoring.records) do
    local behaviour = object.cancel and object._behaviour
    if behaviour then
      restored[behaviour] = restored[behaviour] or {}
      table.insert(restored[behaviour], object)
    end
  end
  for _, behaviour in ipairs(behaviours) do
    if behaviour.alive and not restoring.world._destroyed then
      tell(behaviour, can_go_on(restoring, behaviour, values), restored[behaviour] or {})
    end
  end
end

return hooks
