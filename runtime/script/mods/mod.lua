--- One mod, which may be on or off. While it is on, it stands to its behaviour as an asset does.
local Account = require("runtime.script.mods.account")
local Behaviour = require("runtime.script.hooks.behaviour")
local Bridge = require("runtime.script.mods.sandbox.bridge")
local Loader = require("runtime.script.loading.loader")
local ModLoader = require("runtime.script.mods.loader")
local Ownership = require("runtime.script.mods.ownership")
local Timekeeper = require("runtime.script.mods.timekeeper")
local Timeouts = require("runtime.script.hooks.timeouts")
local access = require("runtime.script.mods.sandbox.access")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local manifest = require("runtime.script.mods.manifest")
local missing_files = require("runtime.script.loading.missing_files")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local settings = require("runtime.script.mods.settings")
local slices = require("runtime.base.slices")
local writer = require("runtime.effect.glsl.writer")

local MOST_EDITS = 256

--- The share by which births may pass its budgets in the update that turns it off, so that the game loses none.
local GRACE = 1 / 32

--- How many of `on_load`'s calls may load and compile for free.
local EXCUSES_IN_LOAD = 1024

--- A call that fails can be made again in every frame, and be as slow each time. So only this many are ever free.
local FAILED_EXCUSES = 4

--- What a mod's hooks are given.
---@class mote.LoadedMod
---@field name string
---@field version string
---@field world mote.World
---@field settings table<string, any>
---@field _behaviour mote.Behaviour
local Handle = { __name = "mote.loaded_mod" }

--- The settings are no field of its own, since a snapshot must not bring back those of an earlier game.
function Handle:__index(key)
  if key ~= "settings" then return nil end
  local mod = self._behaviour.asset --[[@as mote.Mod]]
  return mod.current.settings
end

---@class mote.Mod
---@field world mote.World
---@field manager mote.ModManager
---@field folder string which may be a zip
---@field archive? mote.Archive of that zip
---@field identity string of its folder
---@field path string of its mod.lua
---@field name string its folder's, until it has given its own
---@field budget mote.Budget
---@field is_wanted boolean the game has not unloaded it
---@field is_on? boolean
---@field is_closed? boolean it has been turned off since it was last opened
---@field private has_left? boolean its `on_unload` has run since then
---@field has_new_settings? boolean the game has changed them since its `on_load` ran
---@field is_held_back? boolean it is off only because of other mods
---@field is_restoring? boolean its `on_load` is running again, and its edits stand already
---@field failure? mote.Error why it is off
---@field missed_names string[] the first few that it has looked for in vain, for `mote check`
---@field awaited_mount? string one that it has named, and that was not there
---@field manifest? mote.Manifest
---@field script? mote.Script the latest run of its mod.lua
---@field versions mote.Versions the files whose change loads it again
---@field bridge mote.Bridge this and the rest last from `open` to `clear`
---@field loader mote.ModLoader
---@field ownership mote.Ownership
---@field budget_handle? integer
---@field handle? mote.LoadedMod
---@field current? { value: { hooks: table<string, function> }, settings: table<string, any> }
---@field edits mote.Edit[]
---@field timekeeper mote.Timekeeper
---@field skips_update? boolean its `on_update` and its tasks wait, and so do those of its effects
---@field loading? fun() goes on with its mod.lua or its `on_load`, which has paused
---@field awaits_retry? boolean it was cut short with no fair chance, and is to be opened again in a later frame
---@field signals [string, table][] that it has yet to hear
---@field sent_bytes integer in its messages that have yet to be delivered
---@field private load_seconds number that its last `on_load` took
---@field private failed_excuses integer left until its next `on_load`
local Mod = {}
Mod.__index = Mod

---@param manager mote.ModManager
---@param finding mote.Finding
---@param budget mote.Budget
---@return mote.Mod
function Mod.new(manager, finding, budget)
  local folder = assert(finding.folder)
  return setmetatable({
    world = manager.world,
    manager = manager,
    folder = folder,
    identity = paths.identity(folder),
    path = folder .. "/mod.lua",
    archive = finding.archive,
    name = finding.archive and finding.name:sub(1, -5) or finding.name,
    budget = budget,
    is_wanted = true,
    versions = {},
    edits = {},
    users = {},
    timeouts = Timeouts.new(),
    signals = {},
    missed_names = {},
    sent_bytes = 0,
    load_seconds = 0,
    failed_excuses = 0,
  }, Mod)
end

function Mod.unload_if_idle() end

--- The mod's code runs no more. The mod manager frees what the mod made, as soon as that is safe.
function Mod:turn_off()
  if self.bridge then self.bridge:close() end
  self.is_on, self.is_closed, self.manager.is_unsettled = nil, true, true
  self.loading, self.signals = nil, {}
end

--- Runs its `on_unload`, once for each time that it has been on. Call before turning off one that has not failed.
---@return boolean has_run
function Mod:take_leave()
  local on_unload = self.is_on and not (self.loading or self.has_left) and self.manifest.on_unload
  if not on_unload or self.world._destroyed then return false end
  local handle = assert(self.handle)
  self.has_left = true
  handle._behaviour:call(nil, on_unload, on_unload, handle)
  return true
end

--- Turns it off with no blame, unless it is off already. The mod manager opens it again.
function Mod:retry()
  if self.is_closed then return end
  self.awaits_retry = true
  self:turn_off()
end

--- Turns it off for a reason, unless it is off already.
---@param raised mote.Error|string a lack of memory reaches no handler, and so is still a string
function Mod:fail(raised)
  if self.is_closed then return end
  local failure = protected.describe(raised)
  local message = ("mod %s is off: %s"):format(errors.show(self.name), failure.message)
  self.failure = protected.error(failure.file, failure.line, message, failure.traceback)
  self:turn_off()
  if self.manager.tried[self] then self.manager.tried[self] = self.failure end
  self.world._log:replace(self.failure, self)
end

--- The same, at the line of its manifest.
---@param message string
---@param place? mote.Place a better one
function Mod:refuse(message, place)
  place = place or self.manifest and self.manifest.place or { file = self.path, line = 0 }
  self:fail(protected.error(place.file, place.line, message))
end

--- The same for a call that it is making, which then raises.
---@param message string
function Mod:abort(message)
  self:fail(protected.describe(message))
  errors.raise("%s", message)
end

---@param limit "particles"|"gpu_memory"
---@return string message
function Mod:over_budget(limit)
  local amount = limit == "particles" and ("%.0f particles"):format(self.budget.particles)
    or ("%.4g MB of GPU memory"):format(self.budget.gpu_memory / (1 << 20))
  return "it went past its budget of " .. amount
end

local function builds(world)
  local stats = world:stats()
  return stats.shader_compiles + stats.shader_cache_hits + world._files.latest
end

--- Makes a call for it that may read files or compile shaders. If it does, the time is not the mod's.
---@param f function
---@return any
function Mod:excuse(f, ...)
  local bridge, before, started = self.bridge, builds(self.world), core.thread_clock()
  local account = assert(bridge:charge_to(nil))
  local ok, result = pcall(f, ...)
  local may_be_free = account.excuses > 0 and (ok or self.failed_excuses > 0) and not self.world._destroyed
  if may_be_free and builds(self.world) ~= before then
    account.excuses, self.failed_excuses = account.excuses - 1, self.failed_excuses - (ok and 0 or 1)
  else
    local seconds = core.thread_clock() - started
    account.seconds, account.longest = account.seconds + seconds, math.max(account.longest, seconds)
  end
  bridge:charge_to(account)
  if not ok then error(result, 0) end
  return result
end

---@param edit table a mote.Edit, but for its mod
function Mod:add_edit(edit)
  if self.is_restoring then return end
  if #self.edits == MOST_EDITS then self:abort(("it has over %d patches and replacements"):format(MOST_EDITS)) end
  edit.mod, self.edits[#self.edits + 1] = self, edit
  self.manager:note_edit(edit)
end

--- Runs its mod.lua, as that now is.
---@return mote.Manifest?
---@return mote.Error?
function Mod:read_manifest()
  local fault = self.archive and self.archive:fault(self.budget.zip_size)
  if fault then
    local file = self.world._files:get(self.path)
    self.script, self.versions = nil, { [file] = file.version }
    return nil, protected.error(self.folder, 0, fault)
  end
  local script, failure = self.loader:load(self.path)
  self.script, self.versions = script, Loader.versions(script)
  if failure then return nil, failure end
  if manifest.is(script.value) then
    script.value.source = script.source
    return script.value
  end
  return nil, protected.error(self.path, 1, "the file must return mote.mod { ... }, not " .. errors.show(script.value))
end

local function open(self)
  self.bridge, self.ownership = Bridge.new(self), Ownership.new(self)
  self.loader = ModLoader.new(self)
  self.bridge:start(access.host(self.world._module), writer.hash(self.name) ~ self.world._options.seed)
  local read, failure = self:read_manifest()
  self.manifest = read or error(failure)
  self.name = self.manifest.name
end

local function never()
  return false
end

--- Gives it a new state, and reads its manifest. Nothing else of it runs yet.
function Mod:open()
  local file = self.world._files:get(self.path)
  self.world._log:forget_run_errors(self)
  self.failure, self.is_held_back, self.manifest, self.has_left = nil, nil, nil, nil
  self.is_closed, self.script, self.versions, self.manager.tried[self] = nil, nil, { [file] = file.version }, true
  self.timekeeper, self.skips_update = Timekeeper.new(self), nil
  local thread = coroutine.create(function()
    local ok, failure = protected.try(open, self)
    if not ok then
      self:fail(failure --[[@as mote.Error]])
    end
  end)
  function self.loading()
    if slices.resume(thread, never) then self.loading = nil end
  end
  self.loading()
end

--- Runs the first `on_load` since it was opened, for as long as the frame allows, and leaves the rest in `loading`.
---@private
---@param on_load function
function Mod:load_in_slices(on_load)
  local bridge, behaviour, account = self.bridge, assert(self.handle)._behaviour, assert(self.bridge.account)
  local step = bridge:in_slices(on_load, self.handle)
  local function run_slice()
    local ok, has_ended = bridge:on_account(account, xpcall, step, protected.describe)
    if not ok then self:fail(has_ended) end
    self.load_seconds = account.seconds
    if has_ended then self.loading = nil end
  end
  function self.loading()
    behaviour:call(behaviour.scope, run_slice, run_slice)
  end
  run_slice()
end

--- `on_load` raises, so that a reload can go back to the last good one. `check` then raises if its edits do not apply.
---@param read mote.Manifest
---@param check? fun()
function Mod:set_hooks(read, check)
  local values, misfit = settings.in_force(self, read)
  local function on_load(handle, is_first)
    if read.on_load and is_first then self:load_in_slices(read.on_load) end
    if read.on_load and not is_first then self.bridge:call(read.on_load, handle) end
    if check then check() end
  end
  local function on_start(handle)
    local is_first, account = not handle._behaviour.started, Account.for_load(self.budget.load_time)
    account.excuses, self.failed_excuses, self.loading = EXCUSES_IN_LOAD, FAILED_EXCUSES, nil
    -- A later run cannot pause, so it may take as long again as the first did.
    if not is_first then
      account.may_retry, account.extra = true, 2 * self.load_seconds
    end
    local ok, failure = self.bridge:on_account(account, xpcall, on_load, protected.describe, handle, is_first)
    check = nil
    if not ok and not is_first and not self.is_restoring and self.is_on then error(protected.describe(failure)) end
    if not ok then self:fail(failure) end
    if misfit and self.is_on then self.world._log:add(misfit, self) end
  end
  local hooks = { on_start = on_start, on_signal = read.on_signal, on_update = read.on_update }
  self.current, self.has_new_settings = { value = { hooks = hooks }, settings = values }, nil
end

local function needs_nothing() end

--- Runs its `on_load`.
function Mod:start()
  local world, read = self.world, assert(self.manifest)
  self.budget_handle = world._core:new_budget(self.budget.particles, self.budget.gpu_memory, GRACE)
  self.handle = setmetatable({ name = self.name, version = read.version, world = world }, Handle)
  self:set_hooks(read)
  self.handle._behaviour = Behaviour.new(self --[[@as mote.Asset]], self.handle, needs_nothing)
  self.is_on, self.handle._behaviour.is_mod = true, true
  self.handle._behaviour:start()
end

--- Frees what the mod made by itself. The mod manager has already dealt with its effects.
function Mod:clear()
  self.ownership:end_all()
  if self.handle then self.handle._behaviour:finish() end
  missing_files.prune(self.world)
  if self.budget_handle then self.world._core:budget_destroy(self.budget_handle) end
  self.bridge, self.loader, self.ownership, self.budget_handle, self.handle, self.current = nil, nil, nil, nil, nil, nil
end

return Mod
