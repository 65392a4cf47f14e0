--- A world's mods: their order, what passes between them and the game, and when each is started and cleared away.
local Bridge = require("runtime.script.mods.sandbox.bridge")
local Mod = require("runtime.script.mods.mod")
local Stalls = require("runtime.script.mods.stalls")
local Turns = require("runtime.script.mods.turns")
local discovery = require("runtime.script.mods.discovery")
local effects = require("runtime.script.mods.effects")
local errors = require("runtime.base.errors")
local events = require("runtime.script.hooks.events")
local order = require("runtime.script.mods.order")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local reloading = require("runtime.script.mods.reloading")
local settings = require("runtime.script.mods.settings")
local types = require("runtime.effect.schema.types")
local vfs = require("runtime.script.loading.vfs")

local MOST_MODS, MOST_MESSAGES = 4096, 10000

---@class mote.Budget
---@field time number
---@field load_time number
---@field loads_at_once? boolean the game has chosen `load_time`, and so accepts a stall of that length
---@field total_time? number
---@field memory number
---@field particles number
---@field instances number
---@field gpu_memory number
---@field zip_size number

---@class mote.ModManager
---@field world mote.World
---@field mods mote.Mod[] in the order of loading
---@field named table<string, mote.Mod> the first to have each name
---@field stale table<string, mote.Edit> an edit of each effect that must be composed again, by its identity
---@field is_unsettled? boolean some mod is to be started or cleared away, or some effect is stale
---@field tried table<mote.Mod, true|mote.Error> those opened since it began to settle, and why they have failed
---@field stalls mote.Stalls
---@field cause? any the signal or the event that mods are answering
---@field private turns mote.Turns
---@field is_behind? boolean some mod's loading or signals have been left for a later frame
---@field private by_folder table<string, mote.Mod> by its identity
---@field private roots table<string, true> the real names of the folders that mods have been loaded from
---@field private refused { name: string, root: string, error: mote.Error }[] what looks like a mod, and is not loaded
---@field delivering? [mote.Mod, string, table][]
---@field delivered integer how many of those have been begun
---@field private messages [mote.Mod, string, table][]
local ModManager = {}
ModManager.__index = ModManager

local function limit(default)
  return types.number { default = default, min = 0, endless = true }
end

ModManager.BUDGET = types.record {
  { "time", limit(Stalls.TIME) },
  { "load_time", limit(0.5) },
  { "total_time", types.number { above = 0, endless = true } },
  { "memory", limit(16 << 20) },
  { "particles", limit(1e6) },
  { "instances", limit(1000) },
  { "gpu_memory", limit(256 << 20) },
  { "zip_size", limit(64 << 20) },
}

---@param world mote.World
---@return mote.ModManager
function ModManager.new(world)
  local self = { world = world, mods = {}, named = {}, by_folder = {}, roots = {}, stale = {}, messages = {} }
  self.tried, self.refused, self.delivered, self.stalls, self.turns = {}, {}, 0, Stalls.new(), Turns.new()
  return setmetatable(self, ModManager)
end

--- The mod whose folder holds a file.
---@param path string
---@return mote.Mod?
function ModManager:owner_of(path)
  local identity = paths.identity(path)
  for slash in identity:gmatch("()/") do
    local mod = self.by_folder[identity:sub(1, slash - 1)]
    if mod then return mod end
  end
end

local function real_name(folder)
  return paths.identity(vfs.real_path(folder) or folder)
end

--- Whether mods have been loaded from this folder.
---@param folder string
---@return boolean
function ModManager:is_root(folder)
  return self.roots[real_name(folder)] == true
end

--- Whether a player may have put a file there, though it is in no mod: it would run as the game's own.
---@param path string under a mount
---@param mount string that folder
---@return boolean
function ModManager:is_stray(path, mount)
  local identity, top = paths.identity(path), paths.identity(mount)
  for slash in identity:gmatch("()/") do
    if slash - 1 > #top and self:is_root(identity:sub(1, slash - 1)) then return not self:owner_of(path) end
  end
  return false
end

--- Those of the mods that are on.
---@param identity string of an effect's path
---@return mote.Edit[]
function ModManager:edits_of(identity)
  local edits = {}
  for _, mod in ipairs(self.mods) do
    for _, edit in ipairs(mod.is_on and mod.edits or {}) do
      edits[#edits + 1] = edit.identity == identity and edit or nil
    end
  end
  return edits
end

--- Call when an edit comes or goes.
---@param edit mote.Edit
function ModManager:note_edit(edit)
  self.stale[edit.identity], self.is_unsettled = edit, true
end

ModManager.fill, ModManager.blame, ModManager.reload = effects.fill, effects.blame, reloading.changed

--- Lists what has been refused in a folder of mods, in place of what it had before. A folder that was refused for the
--- mods in it is not, once those are loaded from it.
---@private
---@param root string
---@param findings mote.Finding[]
function ModManager:note_refused(root, findings)
  local log, old, kept, new = self.world._log, {}, {}, {}
  for _, entry in ipairs(self.refused) do
    if entry.root == root or self:is_root(entry.error.file) then
      old[tostring(entry.error)] = entry
    else
      kept[#kept + 1] = entry
    end
  end
  for _, finding in ipairs(findings) do
    local failure = protected.error(finding.path, 0, "is not loaded as a mod: " .. finding.reason)
    local entry = old[tostring(failure)]
    kept[#kept + 1], old[tostring(failure)] = entry or { name = finding.name, root = root, error = failure }, nil
    new[#new + 1] = not entry and kept[#kept] or nil
  end
  self.refused = kept
  for _, entry in pairs(old) do
    log:forget_load_errors(entry)
  end
  for _, entry in ipairs(new) do
    log:add(entry.error, entry, true)
  end
end

---@param name string in a folder of mods
---@return boolean
function ModManager:has_refused(name)
  for _, entry in ipairs(self.refused) do
    if entry.name == name then return true end
  end
  return false
end

--- Enters each mod in this folder that is new.
---@param path string
---@param budget mote.Budget
function ModManager:discover(path, budget)
  local names, reason = vfs.list(path)
  if not names then return errors.raise("load_mods: %s cannot be read: %s", errors.show(path), reason) end
  if #self.mods + #names > MOST_MODS then errors.raise("load_mods: a world has at most %d mods", MOST_MODS) end
  table.sort(names)
  self.roots[real_name(path)], self.turns.total = true, budget.total_time or self.turns.total
  local refused = {}
  for _, name in ipairs(names) do
    local entry = paths.tidy(path .. "/" .. name)
    local is_known = self:owner_of(entry .. "/mod.lua") or self:is_root(entry) and not vfs.stat(entry .. "/mod.lua")
    local finding = not is_known and discovery.examine(path, name, budget.zip_size) or {}
    if finding.folder and not self:owner_of(finding.folder .. "/mod.lua") then
      local mod = Mod.new(self, finding, budget)
      self.mods[#self.mods + 1], self.by_folder[mod.identity] = mod, mod
    end
    refused[#refused + 1] = finding.reason and finding
  end
  self.is_unsettled, self.world._mods = true, self
  self:note_refused(real_name(path), refused)
end

--- One that is on keeps its name. Among the others it goes to the one that `order.outranks` the rest.
local function name_all(self)
  local named = {}
  for _, mod in ipairs(self.mods) do
    local rival = named[mod.name]
    local is_better = not rival or mod.is_on or not rival.manifest and mod.manifest
    if is_better or not rival.is_on and mod.manifest and order.outranks(mod, rival) then named[mod.name] = mod end
  end
  self.named, self.mods = named, order.of(self.mods, named)
end

---@param mod mote.Mod
local function obstacle(self, mod)
  return self.world._mounts[mod.name] and "the game has mounted a folder under this name"
    or order.obstacle(mod, self.named)
end

--- Whether a mod must leave its loading for a later frame, since runaways have used this one up.
---@param mod mote.Mod
local function must_wait(self, mod)
  return mod.awaits_retry or self.stalls:is_used_up(mod.budget, true)
end

---@return boolean all_are_open
local function open_waiting(self)
  local all_are_open = true
  for _, mod in ipairs(self.mods) do
    local is_due = mod.is_wanted
      and not mod.bridge
      and (not mod.failure or mod.is_held_back and not obstacle(self, mod))
    local waits = is_due and must_wait(self, mod)
    if is_due and not waits and not self.world._destroyed then mod:open() end
    all_are_open = all_are_open and not (waits or mod.loading)
  end
  return all_are_open
end

--- While any mod has yet to load, one that depends on others waits too.
local function start_waiting(self)
  name_all(self)
  local is_behind = not open_waiting(self)
  name_all(self)
  for _, mod in ipairs(self.mods) do
    local is_live = mod.bridge and not mod.is_closed and mod.manifest
    local waits = is_live and not mod.handle and (is_behind and order.has_any(mod) or must_wait(self, mod))
    local reason = is_live and not waits and obstacle(self, mod)
    if reason then
      self:take_leave(mod)
      mod:refuse(reason)
      mod.is_held_back = true
    elseif is_live and not waits and not mod.handle then
      mod:start()
      -- One that depends on it may now load.
      self.is_unsettled = true
    elseif is_live and not waits and mod.has_new_settings and not mod.loading then
      self.world._log:forget_run_errors(mod)
      reloading.start_again(mod, mod.manifest)
      self.is_unsettled = true
    end
    is_behind = is_behind or waits or mod.loading
  end
  if is_behind then self.is_behind = true end
end

local function clear_ended(self)
  for index = #self.mods, 1, -1 do
    local mod = self.mods[index]
    if mod.bridge and mod.is_closed and not self.world._destroyed then
      effects.withdraw(self, mod)
      mod:clear()
    end
  end
end

local function settle(self)
  while self.is_unsettled and not self.world._destroyed do
    self.is_unsettled = nil
    clear_ended(self)
    start_waiting(self)
    if not self.is_unsettled then effects.renew_stale(self) end
  end
end

--- What a listener does in answer may turn a mod off, or make one send more.
local function deliver(self)
  local world, messages = self.world, self.messages
  self.messages, world._doing.messages = {}, true
  for _, message in ipairs(messages) do
    message[1].sent_bytes = 0
  end
  self.delivering, self.delivered = messages, 0
  while self.delivering == messages and self.delivered < #messages do
    self.delivered = self.delivered + 1
    local message = messages[self.delivered]
    events.announce(world, message[2], message[3], message[1].name)
  end
  world._doing.messages, self.delivering = nil, nil
end

--- Delivers what the mods have sent, and starts or clears away none of them.
function ModManager:deliver_last()
  if self.messages[1] and not (self.world._destroyed or self.world._doing.messages) then deliver(self) end
end

--- The messages that no listener has begun to hear.
---@return [mote.Mod, string, table][]
function ModManager:waiting_messages()
  local delivering = self.delivering or {}
  local waiting = table.move(delivering, self.delivered + 1, #delivering, 1, {})
  return table.move(self.messages, 1, #self.messages, #waiting + 1, waiting)
end

--- Drops the messages that are waiting, for those of a snapshot.
---@param messages [mote.Mod, string, table][]
function ModManager:replace_messages(messages)
  self.messages, self.delivering = messages, nil
end

--- Brings the world into line with which mods are on, and delivers their messages. That waits while a mod's code or a
--- reload is under way, and whatever began that calls this again.
function ModManager:settle()
  local world = self.world
  if Bridge.running() or world._doing.reload then return end
  while (self.is_unsettled or self.messages[1]) and not world._destroyed do
    world._doing.reload = true
    local ok, failure = pcall(settle, self)
    world._doing.reload = nil
    if not ok then error(failure, 0) end
    if world._doing.messages then return end
    deliver(self)
  end
  if next(self.tried) then self.tried = {} end
end

---@param mod mote.Mod
---@param name string
---@param data table
function ModManager:post(mod, name, data)
  local account = assert(mod.bridge.account)
  account.sent, mod.sent_bytes = account.sent + 1, mod.sent_bytes + select(2, mod.bridge:usage())
  if mod.sent_bytes > mod.budget.memory then mod:abort("its messages went past its budget of memory") end
  if account.sent > MOST_MESSAGES then mod:abort(("it sent over %d messages at once"):format(MOST_MESSAGES)) end
  self.messages[#self.messages + 1] = { mod, name, data }
end

--- Call when a mod's call has failed or paused. Once too little of the frame is left, mods skip its update.
---@param account mote.Account
---@param is_hoarder? boolean it passed another budget than that of time
function ModManager:note_stall(account, is_hoarder)
  self.stalls:add(account, is_hoarder)
  for _, mod in ipairs(self.mods) do
    if self.stalls:is_used_up(mod.budget) then mod.skips_update = true end
  end
end

---@param mod mote.Mod
local function cannot_run(self, mod)
  return mod.loading or not self.stalls.is_clear and self.stalls:is_used_up(mod.budget)
end

--- A mod that cannot run now hears it in a later frame.
---@param mod mote.Mod
local function tell(self, mod, name, data)
  if not mod.is_on or self.world._destroyed then return end
  if mod.signals[1] or cannot_run(self, mod) then
    mod.signals[#mod.signals + 1], self.is_behind = { name, data }, true
  else
    mod.handle._behaviour:hook("on_signal", name, data)
  end
end

local function tell_each(self, mods, name, data)
  for _, mod in ipairs(mods) do
    tell(self, mod, name, data)
  end
  self:settle()
end

--- A signal that a listener sends in answer to a mod's message counts as a part of the first.
---@param name string
---@param data table
---@param mods? mote.Mod[] with none, all of them
function ModManager:signal(name, data, mods)
  local outer = self.cause
  self.cause = outer or data
  local ok, failure = pcall(tell_each, self, mods or self.mods, name, data)
  self.cause = outer
  if not ok then error(failure, 0) end
end

--- Does what earlier frames have left undone. Only one mod is tried again, so that each has a frame to itself.
local function catch_up(self)
  self.is_behind, self.is_unsettled = nil, true
  for _, mod in ipairs(self.mods) do
    if mod.awaits_retry and self.stalls:is_fair(mod.budget, true) then
      mod.awaits_retry = nil
      break
    end
  end
  self:settle()
  for _, mod in ipairs(self.mods) do
    if mod.loading and not must_wait(self, mod) and not self.world._destroyed then mod.loading() end
    local signals = mod.signals
    mod.signals = {}
    for _, signal in ipairs(signals) do
      self:signal(signal[1], signal[2], { mod })
    end
  end
  self.is_unsettled = true
end

function ModManager:begin_frame()
  self.stalls:next_period()
  self.turns:begin_frame(self.mods)
  if self.is_behind then catch_up(self) end
  self:settle()
  for _, mod in ipairs(self.mods) do
    if mod.is_on then
      mod.bridge:sweep()
      if cannot_run(self, mod) then mod.skips_update = true end
    end
  end
end

--- Call before the simulation, which must not spend time on what a runaway has spawned.
function ModManager:clear_failed()
  if self.is_unsettled then self:settle() end
end

function ModManager:end_frame()
  effects.check_budgets(self)
  self:settle()
  self.stalls:next_period()
end

--- Runs the `on_unload` of a mod and of those that need it, or with none, of all mods. The last to load goes first.
---@param mod? mote.Mod
---@return boolean any_has_run
function ModManager:take_leave(mod)
  if mod and not mod.is_on then return false end
  local leaving, any_has_run = mod and order.with_dependents(mod, self.mods) or self.mods, false
  for index = #leaving, 1, -1 do
    any_has_run = leaving[index]:take_leave() or any_has_run
  end
  return any_has_run
end

function ModManager:close()
  for _, mod in ipairs(self.mods) do
    mod:turn_off()
  end
end

--- What `world:mods()` gives.
---@return table[]
function ModManager:list()
  local list, conflicts = {}, effects.conflicts(self)
  for index, mod in ipairs(self.mods) do
    local read = mod.manifest or {}
    list[index] = {
      name = mod.name,
      version = read.version,
      author = read.author,
      description = read.description,
      settings = settings.listed(mod),
      enabled = mod.is_on == true,
      error = mod.failure and tostring(mod.failure),
      traceback = mod.failure and mod.failure.traceback,
      conflicts = conflicts[mod] or {},
    }
  end
  for _, entry in ipairs(self.refused) do
    list[#list + 1] = { name = entry.name, enabled = false, error = tostring(entry.error), conflicts = {} }
  end
  return list
end

return ModManager
