--- Effects and scenes that load a little in each update. They are drafted one at a time, in the order that they were
--- asked for, while worker threads compile the programs and decode the textures of those that have been drafted.
local Asset = require("runtime.script.loading.asset")
local Files = require("runtime.script.loading.files")
local core = require("runtime.script.native.core")
local slices = require("runtime.base.slices")
local types = require("runtime.effect.schema.types")

local preloading = {}

preloading.OPTIONS = types.record { { "wait", types.boolean { default = true } } }

--- In seconds. A slice goes on to the next place where it can pause.
local SLICE = 0.001

--- At Lua's usual 100, one step of the collector can take several slices' time.
local STEP_MULTIPLIER = 12

--- Only this option gives back the multiplier that it replaces, and the language server does not know it.
---@type fun(option: "setstepmul", multiplier: integer): integer
local tune_collector = _G.collectgarbage

---@class mote.Preload
---@field source string|table
---@field asset mote.Asset
---@field thread? thread that drafts it
---@field draft? mote.Draft once that has ended
---@field failure? mote.Error
---@field is_stale? boolean the mods have changed since it began

---@param world mote.World
---@return integer?
local function index_of(world, source)
  local key = Asset.key_of(source)
  for index, preload in ipairs(world._preloads) do
    if Asset.key_of(preload.source) == key then return index end
  end
end

--- Effects are simulated and drawn in the order of their handles, which must not depend on when a load ends.
---@return mote.Preload
local function new_preload(world, source)
  local asset = Asset.new(world, source)
  asset.handle, asset.pinned = world._core:effect(), true
  return { source = source, asset = asset }
end

--- Whether it must begin again, since the mods have changed, or a reload has found that its files have.
---@param preload mote.Preload
local function is_outdated(preload)
  local draft = preload.draft
  return preload.is_stale or draft and not draft.is_as_it_was and Files.changed(Asset.versions(draft))[1]
end

---@param preload mote.Preload
---@param is_time_up? fun(): boolean
local function go_on_drafting(preload, is_time_up)
  if is_outdated(preload) then
    if preload.thread then coroutine.close(preload.thread) end
    preload.thread, preload.draft, preload.is_stale = nil, nil, nil
  end
  preload.thread = preload.thread
    or coroutine.create(function()
      preload.draft, preload.failure = preload.asset:draft()
    end)
  if coroutine.status(preload.thread) == "suspended" then slices.resume(preload.thread, is_time_up) end
end

---@param preload mote.Preload
---@return mote.Error?
local function install(world, preload)
  local asset, loaded = preload.asset, Asset.find(world, preload.source)
  if loaded then
    loaded.pinned = true
    return asset:unload()
  end
  if not preload.failure and Asset.kind_of(preload.draft.value) == "scene" then asset:unload() end
  return asset:install(preload.draft, preload.failure)
end

--- Starts to load it, unless that has been done.
---@param world mote.World
---@param source string|table a path that has been resolved, or a definition
function preloading.start(world, source)
  local loaded = Asset.find(world, source)
  if loaded then
    loaded.pinned = true
  elseif not index_of(world, source) then
    table.insert(world._preloads, new_preload(world, source))
  end
end

--- Finishes its load now, if one has been started. A failure is left for the caller's own attempt to find.
---@param world mote.World
---@param source string|table
function preloading.finish(world, source)
  local index = world._preloads[1] and index_of(world, source)
  local preload = index and world._preloads[index]
  local status = preload and preload.thread and coroutine.status(preload.thread)
  if not preload or status == "running" or status == "normal" then return end
  table.remove(world._preloads, index)
  go_on_drafting(preload)
  if not world._destroyed and is_outdated(preload) then go_on_drafting(preload) end
  if not world._destroyed then install(world, preload) end
end

--- Gives up its load, if one has been started.
---@param world mote.World
---@param source string|table
function preloading.cancel(world, source)
  local index = index_of(world, source)
  local preload = index and world._preloads[index]
  local status = preload and preload.thread and coroutine.status(preload.thread)
  if not preload or status == "running" or status == "normal" then return end
  table.remove(world._preloads, index)
  if preload.thread then coroutine.close(preload.thread) end
  preload.asset:unload()
end

--- Makes each begin again, with the mods as they now are.
---@param world mote.World
function preloading.restart(world)
  for _, preload in ipairs(world._preloads) do
    preload.is_stale = true
  end
end

--- Takes one step: it installs the first that is ready, or else goes on with the first that is still to be drafted.
--- A failure goes to the world's errors.
---@param world mote.World
function preloading.advance(world)
  local deadline = core.clock() + SLICE
  local usual ---@type integer
  local _ <close> = setmetatable({}, {
    __close = function()
      tune_collector("setstepmul", usual)
    end,
  })
  usual = tune_collector("setstepmul", STEP_MULTIPLIER)
  local function is_time_up()
    return core.clock() > deadline
  end
  for index, preload in ipairs(world._preloads) do
    if not preload.draft or is_outdated(preload) then return is_time_up() or go_on_drafting(preload, is_time_up) end
    if preload.failure or preload.asset:is_ready() then
      local failure = install(world, table.remove(world._preloads, index))
      return failure and world._log:add_failed_load(failure, Asset.key_of(preload.source))
    end
  end
end

return preloading
