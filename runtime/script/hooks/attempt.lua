--- One try at giving a behaviour new hooks. The new `on_start` runs before what the old one made is ended, and what a
--- hook destroys lasts until the try is accepted. So if anything fails, the old version can simply go on.
local Scope = require("runtime.script.hooks.scope")
local remember = require("runtime.script.hooks.state_rollback")

---@class mote.Attempt
---@field behaviour mote.Behaviour
---@field failed? boolean
---@field old_scope? mote.Scope
---@field serial integer of the newest object from before it
---@field endings table<mote.Owned, fun(member: any)> that wait for it to be accepted
---@field undoers function[]
---@field private added? mote.Scope what an `on_reload` has made
local Attempt = {}
Attempt.__index = Attempt

local function is_scripts_field(key)
  return type(key) ~= "string" or key:sub(1, 1) ~= "_"
end

--- Notes the fields that a script may set on its instance or scene, such as `state`, `camera` and `bloom`.
---@param owner table
---@return fun() restore
local function remember_fields(owner)
  local fields = {}
  for key, value in pairs(owner) do
    if is_scripts_field(key) then fields[key] = value end
  end
  local restore_contents, restore_camera = remember(fields), remember(fields.camera)
  return function()
    restore_contents()
    restore_camera()
    for key in pairs(owner) do
      if is_scripts_field(key) then owner[key] = nil end
    end
    for key, value in pairs(fields) do
      owner[key] = value
    end
  end
end

---@param behaviour mote.Behaviour
---@return mote.Attempt
function Attempt.new(behaviour)
  local self = { behaviour = behaviour, old_scope = behaviour.scope, serial = behaviour.world._serial }
  self.endings, self.undoers = {}, {}
  return setmetatable(self, Attempt)
end

--- An `on_reload` builds on what `on_start` made, so it waits until one has succeeded.
---@param hooks table<string, function>
---@param why "reload"|"restore"
function Attempt:run(hooks, why)
  local behaviour, owner, world = self.behaviour, self.behaviour.owner, self.behaviour.world
  local old_hooks, started, outer = behaviour.hooks, behaviour.started, world._attempt
  local restore_fields = (hooks.on_start or hooks.on_reload) and remember_fields(owner)
  table.insert(self.undoers, function()
    behaviour.hooks, behaviour.started = old_hooks, started
    if restore_fields then restore_fields() end
  end)

  behaviour.hooks, world._attempt = hooks, self
  if hooks.on_reload and (started or not hooks.on_start) then
    self.added = Scope.new()
    behaviour:set_up(self.added, hooks.on_reload, why)
  else
    if self.old_scope then self.old_scope.hidden = true end
    behaviour:begin_scope()
  end
  self.failed, world._attempt = behaviour.cut_short, outer
end

--- Ends these in turn, unless a hook has destroyed the world.
---@private
---@param scope? mote.Scope
function Attempt:finish(scope)
  if scope and not self.behaviour.world._destroyed then scope:finish() end
end

---@private
function Attempt:stop_hiding()
  if self.old_scope then self.old_scope.hidden = nil end
  for member in pairs(self.endings) do
    member._is_ending = nil
  end
end

function Attempt:accept()
  local behaviour = self.behaviour
  local endings = Scope.new()
  self:stop_hiding()
  for member, finish in pairs(self.endings) do
    Scope.set_free(member)
    endings:take(member, finish)
  end
  if self.added then
    behaviour.scope = behaviour.scope or Scope.new()
    behaviour.scope:take_all(self.added)
  end
  self:finish(not behaviour.alive and behaviour.scope or nil)
  self:finish(self.old_scope ~= behaviour.scope and self.old_scope or nil)
  self:finish(endings)
end

function Attempt:undo()
  local behaviour, made = self.behaviour, self.behaviour.scope
  self:stop_hiding()
  for index = behaviour.world._destroyed and 0 or #self.undoers, 1, -1 do
    self.undoers[index]()
  end
  behaviour.scope = self.old_scope
  self:finish(self.added)
  self:finish(made ~= self.old_scope and made or nil)
  self:finish(not behaviour.alive and self.old_scope or nil)
  behaviour:enlist()
end

return Attempt
