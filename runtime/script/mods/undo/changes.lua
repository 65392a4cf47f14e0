--- What mods have set on one instance that is not theirs. Each setting has a stack of layers, with one for each mod
--- that has changed it since the game last did. A layer holds the value that it covers.
local add_transform = require("runtime.script.transform")
local collections = require("runtime.base.collections")
local settings = require("runtime.script.mods.undo.settings")

---@class mote.Layer
---@field mod mote.Mod
---@field before any
---@field is_destroy? boolean it stands for a `destroy`

---@class mote.Changes
---@field stacks table<string, table<string, mote.Layer[]>> by setting, and then by key
---@field private fx mote.Instance
---@field private is_expected? boolean the next call that is noted is not the game's
local Changes = {}
Changes.__index = Changes

local NONE, NO_KEY = {}, ""

--- Gives a hidden node the methods that move an instance.
local HiddenNode = { __name = "mote.node" }
add_transform(HiddenNode)

--- The settings that each call changes, but for those of the placement. True stands for the key that the call names, and
--- false for every key.
local CHANGED = {
  set = { param = true },
  bind = { binding = true },
  set_visible = { hidden = false },
  pause = { paused = false },
  resume = { paused = false },
  set_time_scale = { time_scale = false },
  set_tint = { tint = false },
  stop = { stopped = false, resumed = false },
  restart = { stopped = false, lost_time = false },
  set_rate = { rate = true, resumed = true },
  set_active = { active = true, resumed = true },
  set_force = { force = true },
  attach_emitter = { emitter_placement = true },
}

--- With these, the game shows that it wants an instance that a mod has destroyed.
local REVIVES = { set_visible = true, resume = true, restart = true }

---@param fx mote.Instance
---@return mote.Changes
function Changes.of(fx)
  fx._changes = fx._changes or setmetatable({ fx = fx, stacks = {} }, Changes)
  return fx._changes
end

--- Runs `f` when the runtime has the setting as the calls so far have left it.
---@private
---@param name string
---@param f function
function Changes:in_turn(name, f)
  local staged = settings[name].is_staged and self.fx._behaviour.asset.staged_calls
  if not staged then return f() end
  staged:defer(self.fx._handle, f)
end

---@private
---@param name string
---@param layer mote.Layer
function Changes:release(name, layer)
  if settings[name].is_placement and layer.before then self.fx._core:node_destroy(layer.before) end
end

--- Makes a call that is not the game's. It raises what that raises.
---@param f function
function Changes:quietly(f, ...)
  self.is_expected = true
  local ok, failure = pcall(f, ...)
  self.is_expected = nil
  if not ok then error(failure, 0) end
end

--- The layer above, if there is one, then covers what this one did.
---@private
---@param name string
---@param key string
---@param index integer
function Changes:remove(name, key, index)
  local stack = self.stacks[name][key]
  local layer = table.remove(stack, index)
  local above = stack[index]
  if above then
    layer.before, above.before = above.before, layer.before
  else
    -- The param or the emitter may have gone since.
    pcall(self.quietly, self, settings[name].write, self.fx, key, layer.before)
  end
  self:release(name, layer)
  if not stack[1] then self.stacks[name][key] = nil end
end

--- Removes the layers that pass a test.
---@private
---@param test fun(layer: mote.Layer): any
function Changes:remove_all(test)
  for _, name in ipairs(collections.sorted_keys(self.stacks)) do
    for key, stack in pairs(self.stacks[name]) do
      for index = #stack, 1, -1 do
        if test(stack[index]) then self:remove(name, key, index) end
      end
    end
  end
end

---@param name string
---@param key string
---@param layer mote.Layer
function Changes:push(name, key, layer)
  self.stacks[name] = self.stacks[name] or {}
  self.stacks[name][key] = self.stacks[name][key] or {}
  table.insert(self.stacks[name][key], layer)
end

--- Call before a mod changes a setting.
---@param mod mote.Mod
---@param name string
---@param key? string
---@param is_destroy? boolean
function Changes:cover(mod, name, key, is_destroy)
  key = key or NO_KEY
  self:in_turn(name, function()
    local stack = (self.stacks[name] or NONE)[key] or NONE
    local top = stack[#stack]
    if top and top.mod == mod then
      top.is_destroy = is_destroy or top.is_destroy
      if name == "lost_time" then top.before = top.before + self.fx:time() end
      return
    end
    local exists, before = pcall(settings[name].read, self.fx, key)
    if not exists then return end
    for index = #stack - 1, 1, -1 do
      if stack[index].mod == mod then self:remove(name, key, index) end
    end
    self:push(name, key, { mod = mod, before = before, is_destroy = is_destroy })
  end)
end

--- What the game sets is there to stay, so no layer has anything to put back.
---@private
---@param name string
---@param only? string a key
function Changes:drop(name, only)
  for key, stack in pairs(self.stacks[name] or NONE) do
    if key == (only or key) then
      for _, layer in ipairs(stack) do
        self:release(name, layer)
      end
      self.stacks[name][key] = nil
    end
  end
end

--- A call changes only a part of a placement, so the game's is made on each hidden node too.
---@private
function Changes:mirror(call, value)
  local core = self.fx._core
  for _, layer in ipairs((self.stacks.placement or NONE)[NO_KEY] or NONE) do
    if call == "attach" then
      core:set_parent(layer.before, value and value._handle)
    else
      HiddenNode[call](setmetatable({ _core = core, _handle = layer.before }, HiddenNode), value)
    end
  end
end

local function is_destroy(layer)
  return layer.is_destroy
end

--- Call after each call that sets something on the instance or on one of its emitters.
---@param call string
---@param subject any the key that it names, or what it has set the placement to
function Changes:note(call, subject)
  if self.is_expected then
    self.is_expected = nil
    return
  end
  if not CHANGED[call] then return self:mirror(call, subject) end
  for name, has_key in pairs(CHANGED[call]) do
    self:in_turn(name, function()
      self:drop(name, has_key and subject or nil)
    end)
  end
  if REVIVES[call] then self:remove_all(is_destroy) end
end

--- Whether a mod has destroyed it, as far as a mod can.
---@return boolean
function Changes:is_destroyed()
  for _, layer in ipairs((self.stacks.hidden or NONE)[NO_KEY] or NONE) do
    if layer.is_destroy then return true end
  end
  return false
end

--- Takes back all that one mod has set.
---@param mod mote.Mod
function Changes:undo(mod)
  self:remove_all(function(layer)
    return layer.mod == mod
  end)
  for _, stacks in pairs(self.stacks) do
    if next(stacks) then return end
  end
  self.fx._changes = nil
end

--- Call when the instance has ended.
function Changes:finish()
  for name in pairs(self.stacks) do
    self:drop(name)
  end
end

return Changes
