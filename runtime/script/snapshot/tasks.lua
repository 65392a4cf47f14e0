--- The tasks and listeners in a snapshot: those that scripts and mods have started. What the game started with its own
--- functions is not saved.
local codes = require("runtime.script.snapshot.codes")
local guests = require("runtime.script.snapshot.guests")
local listener = require("runtime.script.hooks.listener")
local task = require("runtime.script.hooks.task")

local tasks = {}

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
function tasks.find(world, script_numbers, mods)
  local found, listeners, all = {}, {}, listener.append_all(world._listeners, {})
  for _, behaviour in ipairs(world._active) do
    for _, each in ipairs(behaviour.tasks) do
      if each._thread and is_scripts(script_numbers, each._body) then found[#found + 1] = each end
    end
  end
  for _, fx in pairs(world._instances) do
    listener.append_all(fx._listeners, all)
  end
  for _, each in ipairs(all) do
    if each._behaviour and is_scripts(script_numbers, each._f) then listeners[#listeners + 1] = each end
  end
  for _, mod in ipairs(mods) do
    guests.find(mod, found, listeners)
  end
  return found, listeners
end

---@param saving mote.Saving
---@param each mote.Task
---@param into table
---@return table
function tasks.save_task(saving, each, into)
  local waits = { [coroutine.yield] = true, [getmetatable(saving.world).save] = true }
  into.behaviour = saving.numbers[each._behaviour.owner]
  if not into.maker then
    into.body, into.hash = saving.packer:add(each._body), codes.hash(each._body)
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
function tasks.save_listener(saving, each, sources, into)
  into.behaviour, into.source = saving.numbers[(each._behaviour or listener.ORPHAN).owner], sources[each._among]
  into.body = not into.maker and saving.packer:add(each._f) or nil
  return into
end

--- Ends the tasks and listeners of these scripts that outlast the instances, such as a scene's. The task that is calling
--- `restore` goes on, and so do those of a scene that is not in the snapshot.
---@param restoring mote.Restoring
---@param script_numbers table<string, integer>
---@param mods mote.Mod[]
function tasks.end_present(restoring, script_numbers, mods)
  for _, list in ipairs { tasks.find(restoring.world, script_numbers, mods) } do
    for _, each in ipairs(list) do
      local behaviour = each._behaviour
      if each._thread and coroutine.status(each._thread) ~= "suspended" then
        restoring.callers[behaviour] = codes.hash(each._body)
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
function tasks.make(restoring, saved, values)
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

return tasks
