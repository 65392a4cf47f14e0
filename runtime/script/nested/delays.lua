--- A nested instance exists from the moment that its owner does, but is dormant until its delay is over: hidden and
--- paused, and with no hook run. It then plays just the part of that update that is left.
local collections = require("runtime.base.collections")
local max_instances = require("runtime.script.max_instances")
local tree = require("runtime.script.nested.tree")

local delays = {}

--- MOTE_TIME_SLACK in runtime/scene/emission/schedule.h.
local TIME_SLACK = 1e-7

---@class mote.World
---@field _delayed? table<mote.Instance, true> the dormant instances that are still to start

--- Makes it dormant, or leaves it so, and starts its wait.
---@param fx mote.Instance
---@param waited number
function delays.wait(fx, waited)
  fx._behaviour.is_dormant, fx._link.waited = true, waited
  fx.world._delayed = fx.world._delayed or {}
  fx.world._delayed[fx] = true
  tree.refresh(fx)
end

---@param fx mote.Instance
function delays.cancel(fx)
  if fx.world._delayed then fx.world._delayed[fx] = nil end
end

--- Ends its wait. Nothing within it wakes, and no hook runs.
---@param fx mote.Instance
function delays.rouse(fx)
  delays.cancel(fx)
  fx._behaviour.is_dormant = nil
  tree.refresh(fx)
end

--- Starts the instances within it that have no delay, and then its own hooks.
---@param fx mote.Instance that is not dormant
function delays.start(fx)
  if fx._behaviour.alive and not fx.world._destroyed then max_instances.make_room(fx) end
  for _, child in ipairs(fx._nested and tree.children(fx) or {}) do
    local link = assert(child._link)
    if child._behaviour.alive and child._behaviour.is_dormant and link.delay <= link.waited then
      if fx.world._destroyed then return end
      delays.rouse(child)
      delays.start(child)
    end
  end
  if fx._behaviour.alive and not fx.world._destroyed then fx._behaviour:start() end
end

--- How fast its wait goes, against the world's time.
---@param fx mote.Instance
local function pace_of(fx)
  local above = fx._link.owner._behaviour
  return above.paused and 0 or above.time_scale
end

local function is_due(fx, seconds)
  local link = fx._link
  return not link.owner._behaviour.paused and link.delay <= link.waited + seconds * pace_of(fx) + TIME_SLACK
end

---@param started mote.Instance[]
local function start_within(fx, seconds, started)
  local link, step = fx._link, seconds * pace_of(fx)
  delays.cancel(fx)
  if tree.is_stopped(fx) then return fx._once and fx:destroy() end
  link.share = step > 0 and math.max(0, 1 - math.max(link.delay - link.waited, 0) / step) or nil
  started[#started + 1] = fx
  delays.rouse(fx)
  delays.start(fx)
end

--- Call just before an update's simulation. It runs hooks.
---@param world mote.World
---@param seconds number
---@return mote.Instance[] started
function delays.begin_update(world, seconds)
  local started = {}
  -- One that starts lets the waits within it run, and those may end in this update too.
  repeat
    local due = {}
    for fx in pairs(world._delayed) do
      due[#due + 1] = is_due(fx, seconds) and fx or nil
    end
    table.sort(due, collections.ascending("_serial"))
    local has_owner_started = false
    for _, fx in ipairs(due) do
      if world._destroyed then return started end
      -- A hook that restarts its own owner must not keep this going.
      if world._delayed[fx] and not started[fx] then
        started[fx] = true
        start_within(fx, seconds, started)
        has_owner_started = has_owner_started or fx._nested ~= nil
      end
    end
  until not has_owner_started
  return started
end

--- Call once the update has moved the clocks.
---@param world mote.World
---@param seconds number
---@param started mote.Instance[]
function delays.end_update(world, seconds, started)
  for fx in pairs(world._delayed) do
    fx._link.waited = fx._link.waited + seconds * pace_of(fx)
  end
  for _, fx in ipairs(started) do
    fx._link.share = nil
    if fx._behaviour.alive then tree.refresh(fx) end
  end
end

--- The world's seconds until the next one starts.
---@param world mote.World
---@return number
function delays.until_next(world)
  local least = math.huge
  for fx in pairs(world._delayed or {}) do
    local pace = pace_of(fx)
    if pace > 0 then least = math.min(least, (fx._link.delay - fx._link.waited) / pace) end
  end
  return least
end

return delays
