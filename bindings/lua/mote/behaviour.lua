--- The Lua that runs for one instance or scene: its hooks, its tasks, and what its `on_start` made.
local Scope = require("bindings.lua.mote.scope")
local guarded = require("bindings.lua.mote.guarded")

--- A chain of hooks that start hooks, such as an effect that spawns itself.
local MAX_NESTING = 32

---@class mote.Behaviour
---@field world mote.World
---@field asset mote.Asset
---@field owner mote.Instance|mote.Scene
---@field adapt fun(owner: any) fits the owner to a new definition
---@field hooks table<string, function>
---@field stalled? table<string, true> hooks that ran out of time, and rest until a reload
---@field tasks mote.Task[]
---@field scope? mote.Scope
---@field clock number for its tasks
---@field time_scale number
---@field paused? boolean
---@field is_scene? boolean
---@field alive boolean
---@field enlisted? boolean in the world's list of those with work in each update
---@field serial integer
local Behaviour = {}
Behaviour.__index = Behaviour

---@param asset mote.Asset
---@param owner mote.Instance|mote.Scene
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
function Behaviour:is_busy()
  return self.alive and (self.hooks.on_update ~= nil or self.tasks[1] ~= nil)
end

function Behaviour:enlist()
  if self.enlisted or not self:is_busy() then return end
  self.enlisted = true
  table.insert(self.world._busy, self)
end

--- Runs a user's function, with what it makes going to `scope`. An error goes to the world's log.
---@param scope? mote.Scope
---@param f function
---@return boolean ok
---@return any result
---@return boolean ran_out
function Behaviour:call(scope, f, ...)
  local world, outer = self.world, self.world._scope
  local ok, ran_out, result = false, false
  world._scope, world._nesting = scope, world._nesting + 1
  if world._nesting <= MAX_NESTING then
    ok, result, ran_out = guarded.call(f, ...)
  else
    result = guarded.describe(("hooks nest over %d deep: does an effect spawn itself?"):format(MAX_NESTING))
  end
  world._scope, world._nesting = outer, world._nesting - 1
  if not ok then world._log:add(result, self.asset) end
  return ok, result, ran_out
end

---@param name string
function Behaviour:hook(name, ...)
  local f = self.alive and self.hooks[name]
  if not f or self.stalled and self.stalled[name] then return end
  local _, _, ran_out = self:call(nil, f, self.owner, ...)
  if ran_out then
    self.stalled = self.stalled or {}
    self.stalled[name] = true
  end
end

---@private
---@return boolean ok
function Behaviour:run_on_start()
  self.scope = self.hooks.on_start and Scope.new()
  self:enlist()
  return not self.scope or (self:call(self.scope, self.hooks.on_start, self.owner))
end

--- Ends what the last start made, and starts again.
function Behaviour:start()
  if self.scope then self.scope:finish() end
  if self.alive then self:run_on_start() end
end

local function copy_into(to, from)
  for key in pairs(to) do
    to[key] = nil
  end
  for key, value in pairs(from) do
    to[key] = value
  end
  return to
end

--- The new `on_start` runs before what the old one made is ended. So if it fails, the old can simply go on.
function Behaviour:reload()
  local old_hooks, old_scope, old_camera = self.hooks, self.scope, self.owner.camera
  self.hooks, self.stalled = self.asset.current.value.hooks, nil
  if self.hooks.on_reload then
    self:enlist()
    self.scope = self.scope or Scope.new()
    self:call(self.scope, self.hooks.on_reload, self.owner)
    return
  end

  local state = self.owner.state
  local saved = self.hooks.on_start and type(state) == "table" and copy_into({}, state)
  if old_scope then old_scope.hidden = true end
  local ended = old_scope
  if not self:run_on_start() and self.alive then
    ended, self.scope, self.hooks = self.scope, old_scope, old_hooks
    self.owner.state, self.owner.camera = saved and copy_into(state, saved) or state, old_camera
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
  if self.scope then self.scope:finish() end
  self.asset.users[self] = nil
  self.asset:unload_if_idle()
end

return Behaviour
