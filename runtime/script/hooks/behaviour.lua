--- The Lua that runs for one instance or scene: its hooks, its tasks, and what its `on_start` made.
local Scope = require("runtime.script.hooks.scope")
local protected = require("runtime.script.hooks.protected")
local undo = require("runtime.script.hooks.state_rollback")

--- A chain of hooks that start hooks, such as an effect that spawns itself. Each takes several of the 200 C calls that
--- Lua lets nest.
local MAX_NESTING = 16

---@class mote.Behaviour
---@field world mote.World
---@field asset mote.Asset
---@field owner mote.Instance|mote.Scene
---@field adapt fun(owner: any) fits the owner to a new definition
---@field hooks table<string, function>
---@field started? boolean an `on_start` has run to its end
---@field cut_short? boolean the last `on_start` or `on_reload` failed
---@field event_hook? mote.Listener see events.lua
---@field tasks mote.Task[]
---@field scope? mote.Scope of its `on_start` and `on_reload`
---@field later_scope? mote.Scope of its other hooks and its listeners, if it is a `once` instance's
---@field clock number for its tasks
---@field time_scale number
---@field skipped? number the seconds of the updates that it has missed, which its next `on_update` gets too
---@field paused? boolean
---@field skips_emits? boolean `emit` on its instance does nothing
---@field is_scene? boolean
---@field is_mod? boolean so its code answers to a budget, and needs no guard
---@field alive boolean
---@field is_listed_active? boolean in the world's list of those with work in each update
---@field serial integer
local Behaviour = {}
Behaviour.__index = Behaviour

---@param asset mote.Asset
---@param owner any an instance, a scene or a loaded mod
---@param adapt fun(owner: any)
---@return mote.Behaviour
function Behaviour.new(asset, owner, adapt)
  local world = asset.world
  world._serial = world._serial + 1
  local self = setmetatable({
    world = world,
    asset = asset,
    owner = owner,
    adapt = adapt,
    hooks = asset.current.value.hooks,
    tasks = {},
    clock = 0,
    time_scale = 1,
    alive = true,
    serial = world._serial,
  }, Behaviour)
  asset.users[self] = true
  return self
end

--- Whether it has anything to run in an update.
---@return boolean
function Behaviour:is_active()
  return self.alive and (self.hooks.on_update ~= nil or self.tasks[1] ~= nil or self.owner._ends_at ~= nil)
end

function Behaviour:enlist()
  if self.is_listed_active or not self:is_active() then return end
  self.is_listed_active = true
  table.insert(self.world._active, self)
end

--- Runs a user's function, with what it makes going to `scope`. An error goes to the world's log.
---@param scope? mote.Scope
---@param written function as the user wrote it
---@param f function that, or one that runs it
---@return boolean ok
---@return any result
function Behaviour:call(scope, written, f, ...)
  if self.asset.timeouts:rests(self, written) then return false, nil end
  local world, outer_scope, outer = self.world, self.world._scope, self.world._running
  local ok, result, ran_out
  world._scope, world._running, world._nesting = scope, self, world._nesting + 1
  if world._nesting > MAX_NESTING then
    ok, result =
      false, protected.describe(("hooks nest over %d deep: does an effect spawn itself?"):format(MAX_NESTING))
  elseif self.is_mod then
    ok, result = pcall(f, ...)
  else
    ok, result, ran_out = protected.call(f, ...)
  end
  world._scope, world._running, world._nesting = outer_scope, outer, world._nesting - 1
  if ran_out then self.asset.timeouts:note(self, written) end
  if not ok then world._log:add(protected.describe(result), self.asset) end
  return ok, result
end

---@param name string
function Behaviour:hook(name, ...)
  local f = self.alive and self.hooks[name]
  if f then self:call(self.later_scope, f, f, self.owner, ...) end
end

---@private
---@param f? function
function Behaviour:set_up(f, ...)
  self:enlist()
  self.cut_short = f and not self:call(self.scope, f, f, self.owner, ...)
  self.started = self.started or not self.cut_short
end

--- Ends what the last start made, and starts again.
function Behaviour:start()
  if self.scope then self.scope:finish() end
  if not self.alive then return end
  self.scope = self.hooks.on_start and Scope.new()
  self:set_up(self.hooks.on_start)
end

--- The new `on_start` runs before what the old one made is ended. So if it fails, the old can simply go on.
--- An `on_reload` builds on what `on_start` made, so it waits until one has succeeded.
---@param why "reload"|"restore"
function Behaviour:reload(why)
  local old_hooks, old_scope, old_camera, state = self.hooks, self.scope, self.owner.camera, self.owner.state
  self.hooks = self.asset.current.value.hooks
  if self.hooks.on_reload and (self.started or not self.hooks.on_start) then
    self.scope = self.scope or Scope.new()
    return self:set_up(self.hooks.on_reload, why)
  end

  local restore_state = self.hooks.on_start and undo(state)
  if old_scope then old_scope.hidden = true end
  local ended = old_scope
  self.scope = self.hooks.on_start and Scope.new()
  self:set_up(self.hooks.on_start)
  if self.cut_short and self.alive then
    ended, self.scope, self.hooks = self.scope, old_scope, old_hooks
    self.owner.state, self.owner.camera = state, old_camera
    restore_state()
    self:enlist()
  end
  if old_scope then old_scope.hidden = nil end
  if ended and not self.world._destroyed then ended:finish() end
end

function Behaviour:finish()
  self.alive = false
  for _, each in ipairs(self.tasks) do
    each:cancel()
  end
  if self.later_scope then self.later_scope:finish() end
  if self.scope then self.scope:finish() end
  self.asset.users[self] = nil
  self.asset:unload_if_idle()
end

return Behaviour
