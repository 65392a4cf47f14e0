--- What a mod has in the host: the objects that it made, its functions that those hold, and its changes to the game's
--- instances. All of it is counted, and goes when the mod does.
local Changes = require("runtime.script.mods.undo.changes")
local Scope = require("runtime.script.hooks.scope")
local errors = require("runtime.base.errors")
local tree = require("runtime.script.nested.tree")

--- A world has few places for these, and other mods need some.
local MOST = { ["mote.light"] = 4, ["mote.surrounding"] = 8 }

--- Nodes, props, tasks and listeners, for each instance of the budget.
local OTHERS_PER_INSTANCE, FEWEST_OTHERS = 4, 1000

local WORDS = {
  ["mote.instance"] = "instances",
  ["mote.light"] = "lights",
  ["mote.surrounding"] = "forces and colliders",
  other = "nodes, props, tasks and listeners",
}

--- An object that takes less of the game's memory than this is paid for by its proxy, which takes the mod's memory.
local LIGHTEST = 1024

--- What the host keeps to watch a file, besides a few copies of its path.
local BYTES_PER_FILE = 1024

---@class mote.Owned
---@field _ownership? table<mote.Ownership, true>
---@field destroy? fun(self: any)
---@field cancel? fun(self: any) of a task or listener, which has no `destroy`

---@class mote.Ownership
---@field made table<mote.Owned, string> with the kind that each is counted as
---@field keepers table<table, function> of the states that the mod has for objects, or of a task's or listener's body
---@field saved_states table<table, any> from a snapshot, which the mod has not yet asked for
---@field mod mote.Mod
---@field private counts table<string, integer>
---@field private passing mote.Instance[] some of its `once` instances, newest first
---@field overridden table<mote.Instance, true> the game's that it pays for
---@field private changes table<mote.Instance, mote.Changes> of the game's that it has changed
---@field private self_destroyed table<integer, mote.Instance> the latest of those that it destroyed in their own hooks
---@field private self_destroys integer in all
---@field private asset_indices table<table, integer> of the field or mesh of each prop, force and collider that has one
---@field private asset_users table<integer, integer> how many have each
---@field private files table<string, true> the paths that it has asked for
---@field private file_bytes integer
---@field private weights table<table, number>
---@field private weight number
local Ownership = {}
Ownership.__index = Ownership

---@param mod mote.Mod
---@return mote.Ownership
function Ownership.new(mod)
  return setmetatable({
    mod = mod,
    made = {},
    keepers = {},
    saved_states = setmetatable({}, { __mode = "k" }),
    counts = {},
    passing = {},
    overridden = {},
    changes = {},
    self_destroyed = {},
    self_destroys = 0,
    asset_indices = {},
    asset_users = {},
    files = {},
    file_bytes = 0,
    weights = setmetatable({}, { __mode = "k" }),
    weight = 0,
  }, Ownership)
end

local function watch(self, object)
  object._ownership = object._ownership or {}
  object._ownership[self] = true
end

local function kind_of(class)
  return WORDS[class] and class or "other"
end

--- Turns the mod off, and raises, if it may have no more of a class.
---@param class string
function Ownership:check_room(class)
  local kind, instances = kind_of(class), self.mod.budget.instances
  local most = kind == "other" and math.max(FEWEST_OTHERS, OTHERS_PER_INSTANCE * instances) or MOST[kind] or instances
  -- A reload makes the new objects before it ends the old.
  if (self.counts[kind] or 0) + 1 > (self.mod.world._attempt and 2 * most or most) then
    self.mod:abort(("it went past its budget of %.0f %s"):format(most, WORDS[kind]))
  end
end

---@private
---@param spared? mote.Instance
---@return mote.Instance?
function Ownership:take_oldest(spared)
  local passing = self.passing
  for index = #passing, 1, -1 do
    if not self.made[passing[index]] then
      table.remove(passing, index)
    elseif not (spared and tree.holds(passing[index], spared)) then
      return table.remove(passing, index)
    end
  end
end

--- Ends its oldest `once` instance, if it may have no more and is answering the game, which may send any number of
--- signals at once.
---@param spared? mote.Instance that the new one is to be nested in
function Ownership:make_room(spared)
  local account = self.mod.bridge.account
  if not (account and account.cause) or (self.counts["mote.instance"] or 0) + 1 <= self.mod.budget.instances then
    return
  end
  local oldest = self:take_oldest(spared)
  if not oldest then
    self.passing = {}
    for _, object in ipairs(Scope.newest_first(self.made)) do
      self.passing[#self.passing + 1] = object._once and object or nil
    end
    oldest = self:take_oldest(spared)
  end
  if oldest then oldest:destroy() end
end

--- Whether an instance's particles come out of its budget.
---@param fx mote.Instance
---@return boolean
function Ownership:pays_for(fx)
  local edited = fx._behaviour.asset.current.edited
  return self.made[fx] ~= nil or self.overridden[fx] or edited ~= nil and edited.payer == self.mod
end

---@param object mote.Owned
function Ownership:add(object)
  local kind = kind_of(errors.class_of(object))
  self.made[object], self.counts[kind] = kind, (self.counts[kind] or 0) + 1
  watch(self, object)
  if kind == "mote.instance" then
    local fx = object --[[@as mote.Instance]]
    fx._core:instance_set_budget(fx._handle, self.mod.budget_handle)
  end
  self:charge_asset(object, rawget(object, "_reference"))
end

--- Charges for the GPU memory of the field or the mesh that an object of its own now has.
---@param object table
---@param reference? mote.ResourceReference
function Ownership:charge_asset(object, reference)
  local old, new, users = self.asset_indices[object], reference and reference.asset_index, self.asset_users
  if old == new then return end
  self.asset_indices[object] = new
  if old then users[old] = users[old] > 1 and users[old] - 1 or nil end
  if new then users[new] = (users[new] or 0) + 1 end
  local has_changed = old and not users[old] or new and users[new] == 1
  if has_changed then self.mod.world._core:budget_set_assets(self.mod.budget_handle, users) end
end

--- Holds one of the mod's functions for as long as an object lives.
---@param object table
---@param keeper function
function Ownership:keep(object, keeper)
  if self.keepers[object] then self.mod.bridge:release(self.keepers[object]) end
  self.keepers[object] = keeper
  watch(self, object)
end

--- The mod is about to change how many particles an instance has, so from now on they are charged to it.
---@param fx mote.Instance
function Ownership:mark_overridden(fx)
  if self.made[fx] or self.overridden[fx] then return end
  fx._core:instance_set_budget(fx._handle, self.mod.budget_handle)
  self.overridden[fx] = true
  watch(self, fx)
end

--- Whether an instance ends with the mod in any case.
---@param fx mote.Instance
---@return boolean
function Ownership:may_end(fx)
  return self.made[fx] ~= nil or fx._behaviour.asset.owner == self.mod
end

--- The record of what mods have set on an instance, if that may outlive this one. It raises if it has been destroyed.
---@param fx mote.Instance
---@return mote.Changes?
function Ownership:changes_of(fx)
  if self:may_end(fx) then return nil end
  if not self.changes[fx] then
    fx:time()
    watch(self, fx)
  end
  self.changes[fx] = Changes.of(fx)
  return self.changes[fx]
end

--- An effect that destroys itself may be one that the game spawns and forgets. So only as many of those are kept as the
--- mod may have instances.
---@param fx mote.Instance
function Ownership:note_self_destroyed(fx)
  self.self_destroys = self.self_destroys + 1
  local place = self.self_destroys % math.max(self.mod.budget.instances // 1, 1)
  local oldest = self.self_destroyed[place]
  self.self_destroyed[place] = fx
  if oldest ~= fx and self.changes[oldest] and self.changes[oldest]:is_destroyed() then oldest:destroy() end
end

--- Call when an object ends.
---@param object table
function Ownership:forget(object)
  local kind, keeper = self.made[object], self.keepers[object]
  if kind then self.counts[kind] = self.counts[kind] - 1 end
  if keeper then self.mod.bridge:release(keeper) end
  self:charge_asset(object, nil)
  if self.changes[object] then self.changes[object]:finish() end
  self.made[object], self.keepers[object], self.overridden[object], self.changes[object] = nil, nil, nil, nil
end

--- Turns the mod off, and raises, if this much more of the host's memory would pass its budget.
---@param bytes number
function Ownership:afford(bytes)
  local mod = self.mod
  bytes = bytes + self.file_bytes
  if self.weight + bytes + mod.bridge:usage() <= mod.budget.memory then return end
  local held = mod.bridge:held()
  self.weight = 0
  for object, weight in pairs(self.weights) do
    if held[object] or self.made[object] then self.weight = self.weight + weight end
  end
  if self.weight + bytes + mod.bridge:usage() > mod.budget.memory then
    mod:abort("it went past its budget of memory")
  end
end

--- Charges a new object's memory to the mod for as long as that refers to it.
---@param object table
---@param bytes number
function Ownership:weigh(object, bytes)
  if bytes < LIGHTEST then return end
  self:afford(bytes)
  self.weights[object], self.weight = bytes, self.weight + bytes
end

--- Charges for a file that the mod has asked for, which is watched whether or not it is there.
---@param path string
function Ownership:note_file(path)
  if self.files[path] then return end
  self.files[path], self.file_bytes = true, self.file_bytes + BYTES_PER_FILE + 4 * #path
  self:afford(0)
end

--- Its state has been closed.
function Ownership:end_all()
  for _, object in ipairs(Scope.newest_first(self.made)) do
    if self.made[object] then (object.destroy or object.cancel)(object) end
  end
  for fx, changes in pairs(self.changes) do
    changes:undo(self.mod)
    fx._ownership[self] = nil
  end
  for fx in pairs(self.overridden) do
    fx._ownership[self] = nil
    for other in pairs(fx._ownership) do
      if other.made[fx] or other.overridden[fx] then
        fx._core:instance_set_budget(fx._handle, other.mod.budget_handle)
      end
    end
  end
  for object in pairs(self.keepers) do
    object._ownership[self] = nil
  end
end

return Ownership
