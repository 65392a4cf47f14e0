--- Listeners, and the delivery to them of what particles send.
local Scope = require("runtime.script.hooks.scope")
local arguments = require("runtime.script.arguments")
local core = require("runtime.script.native.core")
local protected = require("runtime.script.hooks.protected")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local events = {}

local NAME, FUNCTION = types.string {}, types.hook {}
local EVENT, NO_ONE = core.event_class(vector.classes[3]), {}

---@class mote.Event
---@field name string
---@field fx mote.Instance
---@field id integer of the particle
---@field position mote.Vector in world space
---@field velocity mote.Vector
---@field normal mote.Vector of the surface in a collision, and otherwise zero
---@field value number

--- By the name of their event, oldest first. A list is replaced and never changed, so it can be read while they run.
---@alias mote.Listeners table<string, mote.Listener[]>

---@class mote.Listener: mote.Owned
---@field _f? fun(e: mote.Event) nil once it is cancelled
---@field _name? string
---@field _among? mote.Listeners
---@field _behaviour? mote.Behaviour whose Lua made it
---@field _hook? function the `on_event` that it stands for
local Listener = {}

function Listener:cancel()
  local among, name, others = self._among, self._name, {}
  if not (among and name) then return end
  for _, each in ipairs(among[name]) do
    if each ~= self then others[#others + 1] = each end
  end
  among[name], self._among, self._f = others[1] and others, nil, nil
  Scope.disown(self)
end

arguments.define_class(Listener, "mote.listener")

---@param world mote.World
---@param among mote.Listeners
---@param name string
---@param f fun(e: mote.Event)
---@return mote.Listener
function events.listen(world, among, name, f)
  types.argument("on", "the event's name", NAME, name)
  types.argument("on", "the listener", FUNCTION, f)
  local listener = setmetatable({ _f = f, _name = name, _among = among, _behaviour = world._running }, Listener)
  local earlier = among[name] or NO_ONE
  among[name] = table.move(earlier, 1, #earlier, 1, { [#earlier + 1] = listener })
  Scope.adopt(world, listener, Listener.cancel)
  return listener
end

---@param among mote.Listeners
function events.cancel_all(among)
  for _, list in pairs(among) do
    for _, listener in ipairs(list) do
      listener:cancel()
    end
  end
end

--- Calls the world's listeners for a name with something that is no particle's event.
---@param world mote.World
---@param name string
function events.announce(world, name, ...)
  local scope, running = world._scope, world._running
  for _, listener in ipairs(world._listeners[name] or NO_ONE) do
    if listener._f and not world._destroyed then
      world._scope, world._running = nil, listener._behaviour
      local ok, failure, ran_out = protected.call(listener._f, ...)
      if ran_out then listener:cancel() end
      if not ok then world._log:add(failure, listener._behaviour and listener._behaviour.asset) end
    end
  end
  world._scope, world._running = scope, running
end

--- An instance's `on_event`, as a listener.
---@param behaviour mote.Behaviour
---@return mote.Listener?
local function hook_of(behaviour)
  local hook, listener = behaviour.hooks.on_event, behaviour.event_hook
  if not hook or behaviour.asset.timeouts:rests(behaviour, hook) then return nil end
  if listener and listener._hook == hook then return listener end
  local function f(e)
    hook(e.fx, e.name, e)
  end
  behaviour.event_hook = { _f = f, _hook = hook, _behaviour = behaviour, _serial = behaviour.serial }
  return behaviour.event_hook
end

--- One update's delivery.
---@class mote.Round
---@field world mote.World
---@field next integer the event to go on from
---@field hearers mote.Listener[] of the run that is being delivered
---@field failed table<mote.Listener, true> these hear no more in this update

---@param round mote.Round
---@param fx mote.Instance
---@return integer count
local function gather(round, fx, name)
  local hearers, hook = round.hearers, hook_of(fx._behaviour)
  local own, all = fx._listeners and fx._listeners[name] or NO_ONE, round.world._listeners[name] or NO_ONE
  local before = hook and 1 or 0
  hearers[1] = hook
  table.move(own, 1, #own, before + 1, hearers)
  table.move(all, 1, #all, before + #own + 1, hearers)
  return before + #own + #all
end

local function handler(raised)
  return protected.describe(raised)
end

--- One that has run out of time is not tried again, since each try would cost the game seconds.
---@param round mote.Round
---@param listener mote.Listener
---@return boolean ran_out
local function blame(round, listener, failure)
  local behaviour, ran_out = listener._behaviour, core.out_of_time()
  round.failed[listener] = true
  if ran_out and behaviour and listener._hook then behaviour.asset.timeouts:note(behaviour, listener._hook) end
  if ran_out then Listener.cancel(listener) end
  round.world._log:add(protected.describe(failure), behaviour and behaviour.asset)
  return ran_out
end

--- The usual case of one listener takes one protected call.
---@param round mote.Round
---@param source [mote.Instance, string]
---@return integer? stopped_at
local function deliver_to_one(round, source, last)
  local world, listener = round.world, round.hearers[1]
  if round.failed[listener] then return nil end
  world._running = listener._behaviour
  local ok, failure = xpcall(world._core.feed, handler, world._core, last, source, EVENT, round.next, listener)
  return (not ok and blame(round, listener, failure) or world._destroyed) and last or nil
end

---@param round mote.Round
---@param source [mote.Instance, string]
---@return integer? stopped_at
local function deliver_to_many(round, source, last, count)
  local world, hearers, failed, behaviour = round.world, round.hearers, round.failed, source[1]._behaviour
  for index = round.next, last do
    local e = world._core:event(last, source, EVENT, index)
    if not e then return nil end
    for place = 1, count do
      local listener = hearers[place]
      local f = listener._f
      if f and not failed[listener] then
        world._running = listener._behaviour
        local ok, failure = xpcall(f, handler, e)
        if not ok and blame(round, listener, failure) or world._destroyed then return index end
        if not behaviour.alive then return nil end
      end
    end
  end
end

--- Gives the event that it stopped at, if a listener ran out of time or destroyed the world.
---@param round mote.Round
---@param fx mote.Instance
---@return integer? stopped_at
local function deliver_sequence(round, fx, name, last)
  local count = gather(round, fx, name)
  if count == 0 then return nil end
  if count == 1 then return deliver_to_one(round, { fx, name }, last) end
  return deliver_to_many(round, { fx, name }, last, count)
end

--- Gives true once there are no more.
---@param round mote.Round
local function deliver_rest(round)
  local world = round.world
  while true do
    local handle, number, last = world._core:event_sequence(round.next)
    if not handle then return true end
    local fx = world._instances[handle]
    local name = fx and fx._behaviour.asset.current.plan.events[number]
    local stopped_at = name and deliver_sequence(round, fx, name, last)
    round.next = (stopped_at or last) + 1
    if stopped_at then return false end
  end
end

--- For each event that is due: its instance's `on_event`, then that instance's listeners, and then the world's.
--- All share one guard, which would cost more than a listener's call.
---@param world mote.World
function events.deliver(world)
  if not world._core:event_sequence(1) then return end
  local round, scope, running = { world = world, next = 1, hearers = {}, failed = {} }, world._scope, world._running
  world._scope = nil
  repeat
    local ok, done = protected.call(deliver_rest, round)
    if not ok then world._log:add(done) end
  until done or world._destroyed
  world._scope, world._running = scope, running
end

return events
