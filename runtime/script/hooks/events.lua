--- Delivers what particles send to the listeners that want it.
local core = require("runtime.script.native.core")
local departed = require("runtime.script.hooks.departed")
local listener = require("runtime.script.hooks.listener")
local protected = require("runtime.script.hooks.protected")
local stopwatch = require("runtime.script.hooks.stopwatch")
local vector = require("runtime.math.vector")

local events = {}

local EVENT = core.event_class(vector.classes[3])

--- MOTE_READBACK_LAG: the updates that an event is on its way for.
local LAG = 2

---@class mote.Event
---@field name string
---@field fx mote.Instance
---@field id integer of the particle
---@field position mote.Vector in world space
---@field velocity mote.Vector
---@field normal mote.Vector of the surface in a collision, and otherwise zero
---@field value number

--- An event that was due when a snapshot was saved.
---@class mote.Overdue
---@field event mote.Event
---@field left? integer how many listeners were still to hear it, if some had

---@class mote.World
---@field _departed table<integer, mote.Instance>[] by handle: those destroyed in this update, the last, and so on
---@field _delivery? mote.Delivery the one that is under way

---@class mote.core.World
---@field end_feed fun(self)

--- Makes `each` the listener that is running.
---@param world mote.World
---@param each mote.Listener
local function enter(world, each)
  local behaviour = each._behaviour
  world._running, world._scope = behaviour, behaviour and behaviour.alive and behaviour.later_scope or nil
end

--- Calls the world's listeners for a name with something that is no particle's event.
---@param world mote.World
---@param name string
function events.announce(world, name, ...)
  local scope, running = world._scope, world._running
  for _, each in ipairs(listener.append_named(world._listeners, name, {})) do
    if each._f and not world._destroyed then
      enter(world, each)
      local ok, failure, ran_out = protected.call(each._f, ...)
      if ran_out then each:cancel() end
      if not ok then world._log:add(failure, each._behaviour and each._behaviour.asset) end
    end
  end
  world._scope, world._running = scope, running
end

--- Keeps a destroyed instance until the events that it has sent have arrived.
---@param fx mote.Instance
---@param handle integer
function events.await(fx, handle)
  local waiting = fx.world._departed
  waiting[1] = waiting[1] or {}
  waiting[1][handle] = fx
  local delivery = fx.world._delivery
  if delivery and delivery.source and delivery.source[1] == fx then departed.answer(fx, delivery.answering) end
end

---@param world mote.World
---@param handle integer
---@return mote.Instance?
function events.sender(world, handle)
  local fx = world._instances[handle]
  for age = 1, fx and 0 or LAG + 1 do
    fx = fx or world._departed[age] and world._departed[age][handle]
  end
  return fx
end

--- Removes the events of the instances that have been destroyed, from this place on.
---@param overdue mote.Overdue[]
---@param first integer
local function remove_ended(overdue, first)
  local kept = first - 1
  for index = first, #overdue do
    local each = overdue[index]
    overdue[index] = nil
    if each.event.fx._behaviour and each.event.fx._behaviour.alive then
      kept = kept + 1
      overdue[kept] = each
    end
  end
end

--- No listener hears any more from the instances that have been destroyed, but for an event that some have begun to hear.
---@param world mote.World
function events.forget_ended(world)
  local delivery = world._delivery
  world._departed = {}
  remove_ended(world._unfinished and world._unfinished.overdue or {}, 1)
  if not delivery then return end
  if delivery.overdue then return remove_ended(delivery.overdue, delivery.next + 1) end
  if delivery.source[1]._behaviour.alive then return end
  delivery.hearers = {}
  world._core:end_feed()
end

--- An instance's `on_event`, as a listener.
---@param behaviour mote.Behaviour
---@return mote.Listener?
local function hook_of(behaviour)
  local hook, made = behaviour.alive and behaviour.hooks.on_event, behaviour.event_hook
  if not hook or behaviour.asset.timeouts:rests(behaviour, hook) then return nil end
  if made and made._hook == hook then return made end
  local function f(e)
    if behaviour.alive then hook(behaviour.owner, e.name, e) end
  end
  behaviour.event_hook = { _f = f, _hook = hook, _behaviour = behaviour, _serial = behaviour.serial }
  return behaviour.event_hook
end

--- It goes through sequences: consecutive events with one instance and one name, which share their listeners.
---@class mote.Delivery
---@field world mote.World
---@field overdue? mote.Overdue[] with none, the events are the runtime's
---@field next integer the event that is being delivered
---@field last integer of the sequence
---@field source [mote.Instance, string] of the sequence
---@field hearers mote.Listener[] of the sequence
---@field heard integer how many of those have had the event
---@field is_feeding? boolean the runtime is going through the sequence, and knows which event it is at
---@field answering table<mote.Instance, table> see departed.lua
---@field handler function for errors

---@param world mote.World
---@param overdue? mote.Overdue[]
---@return mote.Delivery
local function new_delivery(world, overdue)
  local last_raised, described
  --- A broken listener may raise the same error for each of thousands of events.
  local function handler(raised)
    if raised ~= last_raised or not described then
      last_raised, described = raised, protected.describe(raised)
    end
    return described
  end
  return {
    world = world,
    overdue = overdue,
    next = 1,
    last = 0,
    heard = 0,
    hearers = {},
    answering = {},
    handler = handler,
  }
end

--- The instance and the name of an event, and the last event of its sequence.
---@param delivery mote.Delivery
---@param index integer
---@return [mote.Instance, string]? source
---@return integer last
local function sequence_at(delivery, index)
  local world, overdue = delivery.world, delivery.overdue
  if overdue then return overdue[index] and { overdue[index].event.fx, overdue[index].event.name }, index end
  local handle, number, last = world._core:event_sequence(index)
  local fx = handle and events.sender(world, handle)
  return handle and { fx, fx and fx._behaviour.asset.event_names[number] }, last
end

---@param delivery mote.Delivery
---@return mote.Event
local function event_at(delivery, source, index)
  return delivery.overdue and delivery.overdue[index].event or delivery.world._core:event(index, source, EVENT, index)
end

--- Adds its own, and those of each instance that it is nested in.
---@param fx mote.Instance
---@param hearers mote.Listener[]
local function append_hearers(fx, name, hearers)
  hearers[#hearers + 1] = hook_of(fx._behaviour)
  listener.append_named(fx._listeners, name, hearers)
  if fx._link then append_hearers(fx._link.owner, name, hearers) end
end

--- Gives false if there are no more.
---@param delivery mote.Delivery
local function begin_sequence(delivery)
  local source, last = sequence_at(delivery, delivery.next)
  if not source then return false end
  local fx, name, hearers = source[1], source[2], {}
  if name then
    departed.answer(fx, delivery.answering)
    append_hearers(fx, name, hearers)
    listener.append_named(delivery.world._listeners, name, hearers)
  end
  local left = delivery.overdue and delivery.overdue[last].left or #hearers
  delivery.source, delivery.last, delivery.hearers, delivery.heard = source, last, hearers, math.max(#hearers - left, 0)
  return true
end

--- One that has run out of time is not tried again, since each try would cost the game seconds.
---@param world mote.World
---@param each mote.Listener
local function blame(world, each, failure)
  local behaviour = each._behaviour
  if core.out_of_time() and behaviour and each._hook then
    behaviour.asset.timeouts:note(behaviour, each._hook)
    behaviour.event_hook, each._f = nil, nil
  elseif core.out_of_time() then
    each:cancel()
  end
  world._log:add(protected.describe(failure), behaviour and behaviour.asset)
end

--- The usual case of one listener takes one protected call for the rest of the sequence.
---@param delivery mote.Delivery
local function feed(delivery)
  local world, each = delivery.world, delivery.hearers[1]
  local runtime = world._core
  enter(world, each)
  delivery.is_feeding = true
  local began = stopwatch.start(world)
  local ok, failure =
    xpcall(runtime.feed, delivery.handler, runtime, delivery.last, delivery.source, EVENT, delivery.next, each)
  if each._behaviour then stopwatch.stop(world, each._behaviour, began) end
  delivery.is_feeding = nil
  delivery.next = (not ok and world._delivery == delivery and runtime:event_fed() or delivery.last) + 1
  if not ok then blame(world, each, failure) end
end

--- Gives one event to the listeners that have not had it, or stops at one that has run out of time.
---@param delivery mote.Delivery
local function tell(delivery)
  local world, hearers, e = delivery.world, delivery.hearers, event_at(delivery, delivery.source, delivery.next)
  for place = delivery.heard + 1, #hearers do
    local each = hearers[place]
    delivery.heard = place
    if each._f then
      enter(world, each)
      local began = each._behaviour and stopwatch.start(world)
      local ok, failure = xpcall(each._f, delivery.handler, e)
      if began then stopwatch.stop(world, each._behaviour, began) end
      if not ok then blame(world, each, failure) end
      if not ok and core.out_of_time() or world._delivery ~= delivery then return end
    end
  end
  delivery.next, delivery.heard = delivery.next + 1, 0
end

--- Gives false if it ran out of time. A listener that destroys or restores the world ends the delivery.
---@param delivery mote.Delivery
local function deliver_rest(delivery)
  while delivery.world._delivery == delivery and (delivery.next <= delivery.last or begin_sequence(delivery)) do
    if not delivery.hearers[1] then
      delivery.next = delivery.last + 1
    elseif delivery.hearers[2] or delivery.overdue then
      tell(delivery)
    else
      feed(delivery)
    end
    if core.out_of_time() then return false end
  end
  return true
end

--- All listeners share one guard, which would cost more than a listener's call.
---@param world mote.World
---@param overdue? mote.Overdue[]
local function deliver(world, overdue)
  local delivery, scope, running = new_delivery(world, overdue), world._scope, world._running
  world._delivery = delivery
  repeat
    local ok, done = protected.call(deliver_rest, delivery)
    if not ok then world._log:add(done) end
  until done
  departed.silence(delivery.answering)
  world._delivery, world._scope, world._running = nil, scope, running
end

--- For each event that is due: its instance's `on_event`, then that instance's listeners, then the same for each
--- instance that it is nested in, and then the world's listeners.
---@param world mote.World
function events.deliver(world)
  if world._core:event_sequence(1) then deliver(world) end
  if next(world._departed) then world._departed = table.move(world._departed, 1, LAG, 2, {}) end
end

--- The same for those of a snapshot.
events.deliver_overdue = deliver

--- The events of the delivery under way that some listener is still to hear.
---@param world mote.World
---@return mote.Overdue[]
function events.overdue(world)
  local delivery, overdue = world._delivery, {}
  if not delivery then return overdue end
  local index, left = delivery.is_feeding and world._core:event_fed() or delivery.next, 0
  for place = delivery.heard + 1, delivery.is_feeding and 0 or #delivery.hearers do
    left = left + (delivery.hearers[place]._f and 1 or 0)
  end
  overdue[1] = { event = event_at(delivery, delivery.source, index), left = left }
  local source, last = sequence_at(delivery, index + 1)
  while source do
    for each = index + 1, source[2] and last or 0 do
      overdue[#overdue + 1] = { event = event_at(delivery, source, each) }
    end
    index = last
    source, last = sequence_at(delivery, index + 1)
  end
  return overdue
end

return events
