--- What follows when an instance finishes: its `on_finish`, and the end of one that is `once`.
local Scope = require("runtime.script.hooks.scope")
local errors = require("runtime.base.errors")
local spawning = require("runtime.script.spawning")
local task = require("runtime.script.hooks.task")
local tree = require("runtime.script.nested.tree")

local finishing = {}

--- A host that follows instances from outside, as mote.h does. A note must run no code of the game's.
---@class mote.Observer
---@field note_finished fun(self, fx: mote.Instance) for one that is `once`, only as it ends
---@field note_destroyed fun(self, owner: mote.Instance|mote.Scene)
---@field deliver fun(self) is called after each update

---@class mote.World
---@field _observer? mote.Observer

--- With the params at their defaults.
---@param value table as a plan has it
local function initial(value)
  return value.initial or value.base
end

---@param plan mote.Plan
local function has_endless_lives(plan)
  for index, planned in ipairs(plan.emitters) do
    for _, lifetime in ipairs(planned.lifetimes) do
      if initial(lifetime) == math.huge then return true end
    end
    if plan.definition.emitters[index].links.feeds_itself then return true end
  end
  return false
end

---@param planned table one of a plan's emitters
local function has_endless_births(planned)
  if initial(planned.duration) < math.huge then return planned.loop end
  for _, burst in ipairs(planned.bursts) do
    if initial(burst.times) == math.huge then return true end
  end
  return initial(planned.rate) > 0
end

---@param fx mote.Instance
---@return mote.Plan
local function plan_of(fx)
  return fx._behaviour.asset.current.plan
end

---@param fx mote.Instance
local function end_endless_births(fx)
  for index, planned in ipairs(plan_of(fx).emitters) do
    if has_endless_births(planned) then
      fx:emitter(index):set_active(false)
    elseif initial(planned.duration) == math.huge then
      fx:emitter(index):set_rate(0)
    end
  end
end

--- An instance that a one-shot's hooks spawned is not cut off in mid-air. What would go on for ever stops, and the rest
--- plays out. Unless it is `once` itself, its tasks get only their next wake. One whose particles would never die is left to end with its maker.
---@param fx mote.Instance
local function let_play_out(fx)
  local behaviour, last_wake, all = fx._behaviour, tree.last_wake(fx), tree.all(fx)
  if fx:finished() and not last_wake then return end
  for _, each in ipairs(all) do
    if has_endless_lives(plan_of(each)) then return end
  end
  for _, each in ipairs(all) do
    end_endless_births(each)
    if each ~= fx and not (fx._once or each._once) then
      local wake = task.last_wake(each._behaviour)
      each._behaviour.tasks_end_at, each._behaviour.skips_emits = wake, not wake or nil
    end
  end
  Scope.set_free(fx)
  if fx._once then return end
  behaviour.tasks_end_at, behaviour.skips_emits = last_wake, not last_wake or nil
  fx._ends_at = fx:finished() and last_wake or nil
  spawning.make_once(fx)
  behaviour:enlist()
end

---@param fx mote.Instance
local function end_once(fx)
  for _, each in ipairs(tree.all(fx)) do
    for _, scope in ipairs { each._behaviour.later_scope or false, each._behaviour.scope or false } do
      for _, member in ipairs(scope and scope:list() or {}) do
        ---@cast member mote.Instance
        if errors.class_of(member) == "mote.instance" then let_play_out(member) end
      end
    end
  end
  if fx.world._observer then fx.world._observer:note_finished(fx) end
  fx:destroy()
end

--- Call when the runtime says that it has finished. A sleeping task may yet give births, so `once` waits for those.
---@param fx mote.Instance
function finishing.begin(fx)
  local behaviour = fx._behaviour
  -- A snapshot that the hook saves must still end it.
  fx._ends_at = fx._once and (tree.last_wake(fx) or behaviour.clock) or nil
  behaviour:hook("on_finish")
  fx._ends_at, behaviour.has_spawned = nil, nil
  local observer = not fx.world._destroyed and fx.world._observer
  if observer and (not behaviour.alive or not fx._once and fx:finished()) then observer:note_finished(fx) end
  if not (fx._once and behaviour.alive and not fx.world._destroyed and fx:finished()) then return end
  fx._ends_at = tree.last_wake(fx)
  if not fx._ends_at then return end_once(fx) end
  behaviour:enlist()
end

--- Call in each update after the tasks of an instance that is waiting for them. An effect that they have spawned counts
--- as a birth.
---@param behaviour mote.Behaviour
function finishing.look_again(behaviour)
  local fx = behaviour.owner --[[@as mote.Instance]]
  if not behaviour.alive or behaviour.world._destroyed then return end
  if behaviour.clock >= (behaviour.tasks_end_at or math.huge) then
    behaviour.tasks_end_at, behaviour.skips_emits = nil, true
    for _, each in ipairs(behaviour.tasks) do
      each:cancel()
    end
  end
  if not (fx._ends_at and fx:finished()) then
    fx._ends_at = nil
  elseif behaviour.clock >= fx._ends_at then
    fx._ends_at, behaviour.has_spawned = behaviour.has_spawned and tree.last_wake(fx) or nil, nil
    if not fx._ends_at then end_once(fx) end
  end
end

return finishing
