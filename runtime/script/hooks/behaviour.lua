--- The Lua that runs for one instance or scene: its hooks, its tasks, and what its `on_start` made.
local Attempt = require("runtime.script.hooks.attempt")
local Scope = require("runtime.script.hooks.scope")
local protected = require("runtime.script.hooks.protected")
local stopwatch = require("runtime.script.hooks.stopwatch")

--- A chain of hooks that start hooks, such as an effect that spawns itself. Each takes several of the 200 C calls that
--- Lua lets nest.
local MAX_NESTING = 16

local NO_HOOKS = {}

---@class mote.Behaviour
---@field world mote.World
---@field asset mote.Asset
---@field owner mote.Instance|mote.Scene
---@field adapt fun(owner: any) fits the owner to a new definition
---@field hooks table<string, function>
---@field started? boolean an `on_start` has run to its end
---@field has_own_start? boolean the `on_start` of its effect's own file has run, whatever mods have made of the hook
---@field has_had_own_start? boolean at any time
---@field has_spawned? boolean while its `once` instance waits for its tasks
---@field tasks_end_at? number on its clock, if the instance that made its own has ended
---@field updated_in? integer the last update that has called its `on_update`
---@field skips_own_start? boolean while the mods' part of the hook runs again
---@field private has_failed_within? boolean the game's hook has, under a mod's
---@field cut_short? boolean the last `on_start` or `on_reload` failed
---@field event_hook? mote.Listener see events.lua
---@field tasks mote.Task[]
---@field scope? mote.Scope of its `on_start` and `on_reload`
---@field later_scope? mote.Scope of its other hooks and its listeners, if it is a `once` instance's
---@field clock number for its tasks
---@field time_scale number
---@field skipped? number the seconds of the updates that it has missed, which its next `on_update` gets too
---@field paused? boolean
---@field is_dormant? boolean its instance is nested, and has not started, so no hook runs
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
    hooks = (asset.staged or asset.current).value.hooks,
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
  return self.alive
    and not self.is_dormant
    and (self.hooks.on_update ~= nil or self.tasks[1] ~= nil or self.owner._ends_at ~= nil)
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
    local began = stopwatch.start(world)
    ok, result, ran_out = protected.call(f, ...)
    stopwatch.stop(world, self, began)
  end
  world._scope, world._running, world._nesting = outer_scope, outer, world._nesting - 1
  if ran_out then self.asset.timeouts:note(self, written) end
  if not ok then world._log:add(protected.describe(result), self.asset) end
  return ok, result
end

---@param name string
function Behaviour:hook(name, ...)
  local f = self.alive and not self.is_dormant and self.hooks[name]
  if f then self:call(self.later_scope, f, f, self.owner, ...) end
end

---@param scope? mote.Scope
---@param f? function an `on_start` or an `on_reload`
function Behaviour:set_up(scope, f, ...)
  if self.is_dormant then return end
  self:enlist()
  self.has_failed_within = nil
  self.cut_short = f and not self:call(scope, f, f, self.owner, ...) or self.has_failed_within
  self.started = self.started or not self.cut_short
end

--- The `on_start` of its effect's own file.
---@return function?
function Behaviour:own_start()
  local draft = assert(self.asset.staged or self.asset.current)
  return (draft.script or draft).value.hooks.on_start
end

--- Whether to go ahead with a call to this function.
---@private
---@param f function
---@return boolean
function Behaviour:admits(f)
  if f ~= self:own_start() then return true end
  self.has_own_start, self.has_had_own_start = true, true
  return not self.skips_own_start
end

--- Makes a mod's call to a function of the game's, as when a patched hook calls the one that it replaced. An error in the
--- effect's own hook is the game's, and the mod goes on.
---@param f function
function Behaviour:call_for_mod(f, ...)
  local script = not self.asset.owner and (self.asset.staged or self.asset.current).script
  for _, hook in pairs(script and script.value.hooks or {}) do
    if hook == f then
      self.has_failed_within = self:admits(f) and not self:call(self.world._scope, f, f, ...) or self.has_failed_within
      return
    end
  end
  f(...)
end

--- Runs `on_start` in a new scope.
function Behaviour:begin_scope()
  local on_start = self.hooks.on_start
  self.scope, self.has_own_start = on_start and Scope.new(), nil
  self:set_up(self.scope, on_start and self:admits(on_start) and on_start or nil)
end

--- Ends what the last start made.
function Behaviour:end_scope()
  if self.scope then self.scope:finish() end
end

--- The same, and starts again.
function Behaviour:start()
  self:end_scope()
  if self.alive then self:begin_scope() end
end

--- Takes the hooks that its asset now has, or keeps the old ones if the new fail.
---@param why "reload"|"restore"
function Behaviour:reload(why)
  local attempt = Attempt.new(self)
  attempt:run(self.asset.current.value.hooks, why)
  if attempt.failed then return attempt:undo() end
  attempt:accept()
end

--- The same when only the mods that edit its effect have changed. What the game's `on_start` did is not done again.
---@param has_changed? boolean their part of `on_start` has, though its hooks are the present ones
function Behaviour:renew(has_changed)
  local hooks, old_scope, kept = self.asset.current.value.hooks, self.scope, Scope.new()
  if not (has_changed or hooks.on_reload and self.started) and hooks.on_start == self.hooks.on_start then
    self.hooks = hooks
    return self:enlist()
  end
  for member, finish in pairs(old_scope and self.has_own_start and old_scope.members or {}) do
    if (Scope.maker_of(member) or self.asset.owner) == self.asset.owner then kept:take(member, finish) end
  end
  local skipped_emits, is_first = self.skips_emits, self:own_start() and not self.has_had_own_start
  self.skips_own_start, self.skips_emits = self.has_own_start, skipped_emits or not (hooks.on_reload or is_first)
  self:reload("reload")
  self.has_own_start = self.has_own_start or self.cut_short and self.skips_own_start
  self.skips_own_start, self.skips_emits = nil, skipped_emits
  if self.world._destroyed then return end
  if self.alive and self.has_own_start then return self.scope:take_all(kept) end
  kept:finish()
end

function Behaviour:finish()
  if self.alive and self.world._observer then self.world._observer:note_destroyed(self.owner) end
  self.alive = false
  for _, each in ipairs(self.tasks) do
    each:cancel()
  end
  if self.later_scope then self.later_scope:finish() end
  if self.scope then self.scope:finish() end
  -- The game or a mod may hold its owner for long, and the hooks would hold their script.
  self.asset.users[self], self.hooks, self.event_hook = nil, NO_HOOKS, nil
  self.asset:unload_if_idle()
end

return Behaviour
