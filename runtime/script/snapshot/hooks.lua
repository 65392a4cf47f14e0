--- The Lua that is under way in a snapshot: the behaviour of each instance, scene and mod, and the tasks and listeners that
--- scripts have started. What the game started with its own functions is not saved.
local Loader = require("runtime.script.loading.loader")
local codes = require("runtime.script.snapshot.codes")
local guests = require("runtime.script.snapshot.guests")
local listener = require("runtime.script.hooks.listener")
local protected = require("runtime.script.hooks.protected")
local scripts = require("runtime.script.snapshot.scripts")
local task = require("runtime.script.hooks.task")

local hooks = {}

--- The fields of an instance or a scene that are not the script's to set.
local FIXED_FIELDS = { name = true, version = true, world = true, state = true, width = true, height = true }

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

--- A number that changes with the code of its `on_start`. A mod's code is known only by its file.
---@param behaviour mote.Behaviour
---@return integer?
local function start_of(behaviour)
  local asset = behaviour.asset
  local mod = behaviour.is_mod and asset --[[@as mote.Mod]]
  if mod then return not mod.loading and scripts.signature(assert(mod.script)) or nil end
  if asset.owner then return asset.path and scripts.signature(asset.current.script) or 0 end
  return hash_of(behaviour:own_start())
end

--- The mods that have a hand in its `on_start`.
---@param behaviour mote.Behaviour
---@return string?
local function mods_of_start(behaviour)
  local edited, names = behaviour.asset.current.edited, {}
  for mod in pairs(behaviour.hooks.on_start ~= behaviour:own_start() and edited and edited.mods or {}) do
    names[#names + 1] = mod.name
  end
  table.sort(names)
  return names[1] and table.concat(names, ":")
end

---@param script_numbers table<string, integer> by chunk name
---@param f? function
local function is_scripts(script_numbers, f)
  return f ~= nil and script_numbers[debug.getinfo(f, "S").source] ~= nil
end

--- The tasks and listeners whose functions are in these scripts, or in these mods.
---@param world mote.World
---@param script_numbers table<string, integer>
---@param mods mote.Mod[]
---@return mote.Task[]
---@return mote.Listener[]
function hooks.find(world, script_numbers, mods)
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
  for _, mod in ipairs(mods) do
    guests.find(mod, tasks, listeners)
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
  local is_whole = behaviour.started
  for member in pairs(behaviour.scope and behaviour.scope.members or {}) do
    is_whole = is_whole and saving.numbers[member] ~= nil
  end
  return {
    clock = behaviour.clock,
    start = is_whole and start_of(behaviour) or nil,
    has_own_start = behaviour.has_own_start,
    start_mods = mods_of_start(behaviour),
    skipped = behaviour.skipped,
    has_updated = behaviour.updated_in == saving.world._updates or nil,
    has_spawned = behaviour.has_spawned,
    tasks_end_at = behaviour.tasks_end_at,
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
  into.behaviour = saving.numbers[each._behaviour.owner]
  if not into.maker then
    into.body, into.hash = saving.packer:add(each._body), hash_of(each._body)
    into.thread = saving.packer:add_thread(each._thread, waits)
  end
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
  into.behaviour, into.source = saving.numbers[(each._behaviour or listener.ORPHAN).owner], sources[each._among]
  into.body = not into.maker and saving.packer:add(each._f) or nil
  return into
end

--- Ends the tasks and listeners of these scripts that outlast the instances, such as a scene's. The task that is calling
--- `restore` goes on, and so do those of a scene that is not in the snapshot.
---@param restoring mote.Restoring
---@param script_numbers table<string, integer>
---@param mods mote.Mod[]
function hooks.end_present(restoring, script_numbers, mods)
  for _, list in ipairs { hooks.find(restoring.world, script_numbers, mods) } do
    for _, each in ipairs(list) do
      local behaviour = each._behaviour
      if each._thread and coroutine.status(each._thread) ~= "suspended" then
        restoring.callers[behaviour] = hash_of(each._body)
      elseif not (behaviour and behaviour.alive) or restoring.records[behaviour.owner] then
        each:cancel()
      end
    end
  end
end

--- Gives nil if it cannot go on.
---@param restoring mote.Restoring
---@param source? mote.Instance|mote.World of a listener
---@param values mote.Unpacker
local function make(restoring, saved, source, values)
  local behaviour = (restoring.objects[saved.behaviour or false] or {})._behaviour
  if saved.mod then return saved.callback and guests.make(restoring, saved, behaviour, source) or nil end
  local body, thread = values:value(saved.body), values:value(saved.thread)
  if not (type(body) == "function" and values:is_whole { saved.body, saved.thread }) then return nil end
  if source then
    local made = source:on(saved.name, body)
    made._behaviour = behaviour or listener.ORPHAN
    return made
  end
  return behaviour and type(thread) == "thread" and task.resumed(behaviour, body, thread, saved, restoring.bytes) or nil
end

--- Makes the tasks and listeners that can go on, but for those of mods that are off.
---@param restoring mote.Restoring
---@param values mote.Unpacker
function hooks.make(restoring, saved, values)
  local objects = restoring.objects
  for _, list in ipairs { saved.tasks, saved.listeners } do
    for _, each in ipairs(list) do
      local source = list == saved.listeners
          and (each.source and objects[each.source] or not each.source and restoring.world)
        or nil
      local is_caller = each.hash
        and restoring.callers[(objects[each.behaviour or false] or {})._behaviour or false] == each.hash
      local has_place = list == saved.tasks or each.name and source and source.on
      if has_place and not is_caller and (each.guest or not each.mod) then
        local made = make(restoring, each, source, values)
        objects[each.number] = made
        if made then restoring.records[made] = each end
        local behaviour = not made and (objects[each.behaviour or false] or {})._behaviour
        if behaviour then restoring.lost[behaviour] = true end
        if not (made or each.is_later) then restoring.incomplete[each.owner or false] = true end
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
  behaviour.updated_in = saved.has_updated and behaviour.world._updates or nil
  behaviour.has_spawned, behaviour.tasks_end_at, behaviour.has_had_own_start =
    saved.has_spawned, saved.tasks_end_at, true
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
  local saved, script = record.behaviour, behaviour.asset.current.script
  for _, each in ipairs(script and Loader.with_modules(script) or {}) do
    if restoring.incomplete[each] then return false end
  end
  return saved ~= nil
    and saved.start ~= nil
    and saved.start == start_of(behaviour)
    and not restoring.incomplete[record.number]
    and values:is_whole { record.state, saved.fields }
end

--- Programs written for snapshots that held no tasks start theirs again in `on_reload`. The restored ones then give way.
---@param behaviour mote.Behaviour
---@param restored mote.Owned[] its tasks and listeners
---@param has_lost boolean some of those could not be restored
local function call_on_reload(behaviour, restored, has_lost)
  local serial, started = behaviour.world._serial, {}
  behaviour:reload("restore")
  for member in pairs(behaviour.scope and behaviour.scope.members or {}) do
    if member._serial > serial then started[getmetatable(member)] = true end
  end
  for _, each in ipairs(not behaviour.world._destroyed and restored or {}) do
    if started[getmetatable(each)] then each:cancel() end
  end
  if has_lost and not (next(started) or behaviour.world._destroyed) then
    local written = debug.getinfo(behaviour.hooks.on_reload, "S")
    local message =
      'a task or a listener could not be restored: start it again here when the second argument is "restore"'
    behaviour.world._log:add(
      protected.error(behaviour.asset.path or written.short_src, written.linedefined, message),
      behaviour.asset
    )
  end
end

---@param behaviour mote.Behaviour
---@param goes_on boolean
---@param start_mods? string as `mods_of_start` was
local function tell(behaviour, goes_on, start_mods)
  if goes_on and start_mods ~= mods_of_start(behaviour) then return behaviour:renew(true) end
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
      local goes_on, saved = can_go_on(restoring, behaviour, values), restoring.records[behaviour.owner].behaviour
      restoring.going_on[behaviour] = goes_on
      if behaviour.hooks.on_reload then
        call_on_reload(behaviour, restored[behaviour] or {}, restoring.lost[behaviour])
      elseif not behaviour.is_mod then
        tell(behaviour, goes_on, saved and saved.start_mods)
      end
    end
  end
end

return hooks
