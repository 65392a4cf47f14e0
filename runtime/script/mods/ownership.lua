--- What a mod has in the host: the objects that it made, its functions that those hold, and its changes to the game's
--- instances. All of it is counted, and goes when the mod does.
local Scope = require("runtime.script.hooks.scope")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")

--- A world has few places for these, and the game needs some.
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
---@field private overridden table<mote.Instance, true> the game's that it pays for
---@field private changes table<mote.Instance, table<string, mote.Change>> to the game's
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
  if (self.counts[kind] or 0) + 1 > most then
    self.mod:abort(("it went past its budget of %.0f %s"):format(most, WORDS[kind]))
  end
end

--- Ends its oldest `once` instance, if it may have no more. That is for an answer to the game, which may send any number
--- of signals at once.
function Ownership:make_room()
  if (self.counts["mote.instance"] or 0) + 1 <= self.mod.budget.instances then return end
  local passing = self.passing
  while passing[1] and not self.made[passing[#passing]] do
    passing[#passing] = nil
  end
  if not passing[1] then
    for object in pairs(self.made) do
      ---@cast object mote.Instance
      passing[#passing + 1] = object._once and object or nil
    end
    table.sort(passing, Scope.is_newer)
  end
  if passing[1] then table.remove(passing):destroy() end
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

--- The record of what the mod has done to one setting of an instance that may outlive it.
---@param fx mote.Instance
---@param what string names the setting
---@return mote.Change
function Ownership:change_of(fx, what)
  if self.made[fx] then return {} end
  self.changes[fx] = self.changes[fx] or {}
  self.changes[fx][what] = self.changes[fx][what] or {}
  watch(self, fx)
  return self.changes[fx][what]
end

--- Call when an object ends.
---@param object table
function Ownership:forget(object)
  local kind, keeper = self.made[object], self.keepers[object]
  if kind then self.counts[kind] = self.counts[kind] - 1 end
  if keeper then self.mod.bridge:release(keeper) end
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
---@param clear_particles? boolean of the game's instances that it overrode
function Ownership:end_all(clear_particles)
  for _, object in ipairs(collections.sorted_keys(self.made, Scope.is_newer)) do
    if self.made[object] then (object.destroy or object.cancel)(object) end
  end
  for fx, changes in pairs(self.changes) do
    for _, change in pairs(changes) do
      -- The param or the emitter may have gone since.
      pcall(change.undo)
    end
    fx._ownership[self] = nil
  end
  for fx in pairs(self.overridden) do
    if clear_particles then fx._core:restart(fx._handle) end
    fx._ownership[self] = nil
  end
  for object in pairs(self.keepers) do
    object._ownership[self] = nil
  end
end

return Ownership
