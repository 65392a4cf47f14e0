--- The events in a snapshot: those that are on their way, and those of an update that was saved before it ended.
local errors = require("runtime.base.errors")
local events = require("runtime.script.hooks.events")

local saved_events = {}

---@param saving mote.Saving
---@return table[]
function saved_events.save(saving)
  local saved = {}
  for index = 1, math.maxinteger do
    local bytes, handle, number = saving.core:save_event(index)
    if not bytes then break end
    local fx = events.sender(saving.world, handle)
    local name, instance = fx and fx._behaviour.asset.event_names[number], saving.numbers[fx or false]
    local sender = name and not instance and saving.packer:add(fx)
    if name and (instance or sender) then
      saved[#saved + 1] = { instance = instance, sender = sender or nil, name = name, bytes = bytes }
    end
  end
  return saved
end

--- Nil unless `save` was called after an update's simulation, and before its end.
---@param saving mote.Saving
---@return table[]?
function saved_events.save_overdue(saving)
  local world, saved = saving.world, {}
  if not world._unfinished then return nil end
  for index, each in ipairs(world._unfinished.overdue or events.overdue(world)) do
    saved[index] = { event = saving.packer:add(each.event), left = each.left }
  end
  return saved
end

local function is_instance(value)
  return errors.class_of(value) == "mote.instance"
end

---@param restoring mote.Restoring
---@param saved table[]
---@param values mote.Unpacker
function saved_events.restore(restoring, saved, values)
  for _, event in ipairs(saved) do
    local fx = restoring.objects[event.instance or false] or values:value(event.sender)
    if is_instance(fx) then
      -- A handle whose generation is 0 names no instance.
      local is_alive = fx._behaviour.alive
      local handle, number = restoring.core:restore_event(is_alive and fx._handle or event.sender[1], event.bytes)
      fx._behaviour.asset.event_names[number] = event.name or fx._behaviour.asset.event_names[number]
      if not is_alive then events.await(fx, handle) end
    end
  end
end

---@param saved table[]
---@param values mote.Unpacker
---@return mote.Overdue[]
function saved_events.restore_overdue(saved, values)
  local overdue = {}
  for _, each in ipairs(saved) do
    local event = values:value(each.event)
    if type(event) == "table" and is_instance(rawget(event, "fx")) then
      overdue[#overdue + 1] = { event = event, left = each.left }
    end
  end
  return overdue
end

return saved_events
