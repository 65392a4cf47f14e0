--- `world:profile`: what each effect and each mod costs. Effects share the GPU's dispatches and draws, so they take turns
--- to be timed apart, and only while the game goes on asking.
local collections = require("runtime.base.collections")
local types = require("runtime.effect.schema.types")

--- The updates from one turn to the next, by which the GPU has finished the first.
local TURN = 4

local NONE = {}

local OPTIONS = types.record { { "gpu", types.boolean { default = true } } }

---@class mote.core.World
---@field profile_effects fun(self, effects: integer[], rows: table[])
---@field begin_timing fun(self, effect: integer)
---@field end_timing fun(self, effect: integer)
---@field read_timing fun(self): milliseconds: number?

---@class mote.World
---@field _profile? mote.Profiler

--- An asset or a mod, as the profiler sees it.
---@class mote.Profiled
---@field script_seconds? number in all
---@field profiled_seconds? number of those, by the last profile that had new updates
---@field script_ms? number
---@field gpu_ms? number of an effect's last turn

---@class mote.Profiler
---@field private world mote.World
---@field package updates integer the world's, by the last profile
---@field private next_turn integer the first update that may be timed
---@field private last integer the serial of the effect that had the last turn
---@field private wanted? mote.Asset to be timed in the next update
---@field private timing? integer the handle of the effect that is being timed
---@field private timed? mote.Asset whose time is still to be read
local Profiler = {}
Profiler.__index = Profiler

--- Call at the start of each update. A turn is one update, and the draws until the next.
function Profiler:begin_update()
  local core, wanted = self.world._core, self.wanted
  if self.timing then core:end_timing(self.timing) end
  self.timing, self.wanted = wanted and wanted.handle, nil
  if not self.timing then return end
  core:begin_timing(self.timing)
  self.timed, self.next_turn = wanted, self.world._updates + TURN
end

--- Reads the last turn's time if that has arrived, and gives the next to the next effect that has an instance.
---@package
---@param assets mote.Asset[] in order of loading
function Profiler:take_turns(assets)
  local milliseconds = self.timed and not self.timing and self.world._core:read_timing()
  if milliseconds then
    self.timed.gpu_ms, self.timed = milliseconds, nil
  end
  if self.wanted or self.timing or self.world._updates < self.next_turn then return end
  local first
  for _, asset in ipairs(assets) do
    first = first or next(asset.users) and asset
    self.wanted = self.wanted or next(asset.users) and asset.serial > self.last and asset or nil
  end
  self.wanted = self.wanted or first or nil
  self.last = self.wanted and self.wanted.serial or 0
end

--- The mean of the updates since the last profile. With none, it is what that profile gave.
---@param subject mote.Profiled
---@param updates integer
---@return number
local function script_ms(subject, updates)
  local seconds = subject.script_seconds or 0
  if updates > 0 then
    subject.script_ms, subject.profiled_seconds = (seconds - (subject.profiled_seconds or 0)) * 1000 / updates, seconds
  end
  return subject.script_ms or 0
end

---@param asset mote.Asset
---@return string
local function name_of(asset)
  local place = asset.current.value.place
  return asset.path or place and ("%s:%d"):format(place.file, place.line) or "an effect with no file"
end

---@param mod mote.Mod
---@param updates integer
---@param gpu_ms? number
local function mod_row(mod, updates, gpu_ms)
  local row = { name = mod.name, instances = 0, particles = 0, gpu_bytes = 0, lua_bytes = 0, gpu_ms = gpu_ms }
  row.script_ms = script_ms(mod --[[@as mote.Profiled]], updates)
  if not (mod.is_on and mod.budget_handle) then return row end
  row.particles, row.gpu_bytes = mod.world._core:budget_usage(mod.budget_handle)
  row.lua_bytes = math.floor((mod.bridge:usage()))
  for _, kind in pairs(mod.ownership.made) do
    if kind == "mote.instance" then row.instances = row.instances + 1 end
  end
  return row
end

local by_serial = collections.ascending("serial")

---@param world mote.World
---@param options? { gpu: boolean? }
---@return { effects: table[], mods: table[] }
return function(world, options)
  local times_gpu, assets = types.options("profile", OPTIONS, options).gpu, {}
  world._profile = world._profile or setmetatable({ world = world, updates = 0, next_turn = 0, last = 0 }, Profiler)
  local self = assert(world._profile)
  for _, asset in pairs(world._assets) do
    assets[#assets + 1] = asset.handle and asset
  end
  table.sort(assets, by_serial)
  if times_gpu then self:take_turns(assets) end

  local updates, handles, effects, mods, mods_ms = world._updates - self.updates, {}, {}, {}, {}
  self.updates = world._updates
  for index, asset in ipairs(assets) do
    local payer = asset.current.edited and asset.current.edited.payer
    local gpu_ms = times_gpu and (next(asset.users) == nil and 0 or asset.gpu_ms) or nil
    handles[index] = asset.handle
    effects[index] = {
      name = name_of(asset),
      mod = payer and payer.name,
      instances = 0,
      particles = 0,
      gpu_bytes = 0,
      script_ms = script_ms(asset --[[@as mote.Profiled]], updates),
      gpu_ms = gpu_ms,
    }
    if payer then mods_ms[payer] = mods_ms[payer] ~= false and gpu_ms ~= nil and (mods_ms[payer] or 0) + gpu_ms end
  end
  world._core:profile_effects(handles, effects)
  for index, mod in ipairs(world._mods and world._mods.mods or NONE) do
    mods[index] = mod_row(mod, updates, times_gpu and mods_ms[mod] ~= false and (mods_ms[mod] or 0) or nil)
  end
  return { effects = effects, mods = mods }
end
