--- The order of a frame: `on_update` hooks, the simulation, events, tasks, and then `on_finish`.
local delays = require("runtime.script.nested.delays")
local errors = require("runtime.base.errors")
local events = require("runtime.script.hooks.events")
local finishing = require("runtime.script.hooks.finishing")
local poses = require("runtime.script.meshes.poses")
local resources = require("runtime.script.loading.resources")
local runtime_errors = require("runtime.script.runtime_errors")
local task = require("runtime.script.hooks.task")
local tree = require("runtime.script.nested.tree")

local frame = {}

--- `advance` takes frames of HOOK_STEP while Lua has something to run. Otherwise it takes a few long ones, between
--- which pages are compacted.
local HOOK_STEP, SHORTEST_STRIDE = 1 / 60, 0.25

--- The most seconds of one `advance` while Lua runs in every frame.
local LONGEST_WITH_HOOKS = 3600

local function drop_idle(world)
  local active, kept = world._active, 0
  for index = 1, #active do
    local behaviour = active[index]
    if behaviour.paused or world._paused then task.drop_ended(behaviour) end
    active[index], behaviour.is_listed_active = nil, behaviour:is_active()
    if behaviour.is_listed_active then
      kept = kept + 1
      active[kept] = behaviour
    end
  end
end

--- Calls `f(behaviour, argument)` for each that is running. A hook may destroy anything, the world included.
---@return boolean world_lives
local function for_running(world, f, argument)
  local active = world._active
  for index = 1, #active do
    if world._destroyed then break end
    if not active[index].paused then f(active[index], argument) end
  end
  return not world._destroyed
end

--- Mods that are slow together take turns, with the instances of their own effects.
---@param behaviour mote.Behaviour
local function is_skipped(behaviour)
  local mod = behaviour.is_mod and behaviour.asset or behaviour.asset.owner
  return mod ~= nil and mod.skips_update
end

local function call_on_update(behaviour, seconds)
  local on_update = behaviour.alive and behaviour.hooks.on_update
  local update = behaviour.world._updates
  -- A snapshot that an `on_update` has saved goes on with the hooks that were still to come.
  if not on_update or behaviour.updated_in == update then return end
  behaviour.updated_in = update
  seconds = seconds * behaviour.time_scale
  if behaviour.world._mods then
    seconds = seconds + (behaviour.skipped or 0)
    behaviour.skipped = is_skipped(behaviour) and seconds or nil
    if behaviour.skipped then return end
  end
  behaviour:call(behaviour.later_scope, on_update, on_update, behaviour.owner, seconds)
end

---@param owners mote.Behaviour[] is given it, if it waits for the tasks of its nested effects too
local function run_tasks(behaviour, owners)
  if behaviour.tasks[1] and not is_skipped(behaviour) then task.run_due(behaviour) end
  if not (behaviour.owner._ends_at or behaviour.tasks_end_at) then return end
  if not behaviour.owner._nested then return finishing.look_again(behaviour) end
  owners[#owners + 1] = behaviour
end

local function move_clock(behaviour, seconds)
  behaviour.clock = behaviour.clock + seconds * behaviour.time_scale
end

local function call_scene_while_paused(behaviour)
  if behaviour.is_scene then behaviour:hook("on_update", 0) end
end

--- What is left of an update once its simulation is over.
---@class mote.Unfinished
---@field finished mote.Instance[] in it
---@field overdue? mote.Overdue[] the events of one from a snapshot

---@param world mote.World
---@param unfinished mote.Unfinished
---@return boolean world_lives
local function after_simulation(world, unfinished)
  local overdue = unfinished.overdue
  world._unfinished, unfinished.overdue = unfinished, nil
  if overdue then
    events.deliver_overdue(world, overdue)
  else
    events.deliver(world)
  end
  local owners = {}
  if not for_running(world, run_tasks, owners) then return false end
  for _, behaviour in ipairs(owners) do
    finishing.look_again(behaviour)
  end
  for _, fx in ipairs(unfinished.finished) do
    fx._finishing = nil
    if not world._destroyed and fx._behaviour.alive and fx:finished() then finishing.begin(fx) end
  end
  if world._unfinished == unfinished then world._unfinished = nil end
  return not world._destroyed
end

--- A snapshot may have been saved in the middle of an update, whose rest comes before the next.
---@param world mote.World
---@return boolean world_lives
function frame.catch_up(world)
  return not (world._unfinished and world._unfinished.overdue) or after_simulation(world, world._unfinished)
end

--- Nodes travel from `path_from` to `path_to` of the way that they have been moved.
local function run(world, seconds, path_from, path_to)
  if world._mods then world._mods:begin_frame() end
  local active = world._active
  if not (for_running(world, call_on_update, seconds) and frame.catch_up(world)) then return end
  -- If a hook has restored a snapshot, its instances are still to have this update's hooks.
  if world._active ~= active and not for_running(world, call_on_update, seconds) then return end
  local started = world._delayed and next(world._delayed) and delays.begin_update(world, seconds)
  if world._mods and not world._destroyed then world._mods:clear_failed() end
  if world._destroyed then return end
  resources.flush(world, true)
  local finished = world._core:update(seconds, path_from, path_to) or {}
  if path_to >= 1 then poses.settle(world) end
  for index, handle in ipairs(finished) do
    finished[index] = world._instances[handle]
    finished[index]._finishing = true
  end
  tree.add_owners(finished)
  world._updates = world._updates + 1
  for_running(world, move_clock, seconds)
  if started then delays.end_update(world, seconds, started) end
  if not after_simulation(world, { finished = finished }) then return end
  drop_idle(world)
  if not world._destroyed then runtime_errors.report(world) end
  if world._mods and not world._destroyed then world._mods:end_frame() end
end

--- What has been moved or posed so far gets there at once.
local function jump(world)
  world._core:reset_interpolation()
  poses.settle(world)
end

--- The game moved its nodes for the whole of a frame that is cut short, so only the end of their path is simulated.
--- Hooks and tasks move theirs for the shorter time. The two cannot be told apart, so with both the game's is a jump.
---@param world mote.World
---@param seconds number
---@param dropped number the share of the frame that `max_dt` cut
function frame.update(world, seconds, dropped)
  if not world._paused then
    if dropped == 0 or not world._active[1] then return run(world, seconds, dropped, 1) end
    jump(world)
    return run(world, seconds, 0, 1)
  end
  if world._mods then world._mods:begin_frame() end
  if for_running(world, call_scene_while_paused) then jump(world) end
  drop_idle(world)
end

--- How long the world can go before some Lua needs to run.
local function quiet_seconds(world)
  local quiet = math.huge
  for _, asset in pairs(world._assets) do
    local current = asset.current
    if (current.value.hooks.on_finish or current.plan and next(current.plan.events)) and next(asset.users) then
      return 0
    end
  end
  for _, behaviour in ipairs(world._active) do
    if behaviour.alive and not behaviour.paused then
      if behaviour.hooks.on_update then return 0 end
      local ends_at = behaviour.time_scale > 0 and behaviour.owner._ends_at or math.huge
      quiet = math.min(quiet, (ends_at - behaviour.clock) / behaviour.time_scale)
      for _, each in ipairs(behaviour.time_scale > 0 and behaviour.tasks or {}) do
        quiet = math.min(quiet, (each._wake - behaviour.clock) / behaviour.time_scale)
      end
    end
  end
  return quiet
end

---@param world mote.World
---@param seconds number
function frame.advance(world, seconds)
  if world._paused or seconds == 0 then return frame.update(world, 0, 0) end
  if seconds > LONGEST_WITH_HOOKS and quiet_seconds(world) == 0 then
    errors.raise("advance: the limit is %d s while hooks or events need 60 updates a second", LONGEST_WITH_HOOKS)
  end
  local stride, done = math.max(SHORTEST_STRIDE, seconds / world._core:plan_advance(seconds)), 0
  while done < seconds and not world._destroyed and not world._paused do
    local quiet = quiet_seconds(world)
    local step = math.min(math.max(math.min(quiet, delays.until_next(world)), HOOK_STEP), stride)
    local reached = seconds - done - step < 1e-9 and seconds or done + step
    if quiet < math.huge then
      run(world, reached - done, 0, 1)
    else
      run(world, reached - done, done / seconds, reached / seconds)
    end
    done = reached
  end
end

return frame
