--- The game's scripts in a snapshot. It names them, so that their variables and functions can be found again.
local Asset = require("runtime.script.loading.asset")
local Loader = require("runtime.script.loading.loader")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local locations = require("runtime.script.snapshot.locations")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local roots = require("runtime.script.snapshot.values.roots")

local scripts = {}

--- All of the stack that `errors.callers` looks at.
local MOST_CALLERS = 200

--- A change of line endings is no change.
---@param script mote.Script
---@return integer
function scripts.signature(script)
  return core.checksum(assert(script.source):gsub("\r", ""), 0)
end

--- The paths of the files whose code has led to this call.
---@return table<string, true>
function scripts.callers()
  local files = {}
  for _, place in ipairs(errors.callers(MOST_CALLERS)) do
    files[place.file] = true
  end
  return files
end

--- Lists these scripts with their modules. A module is saved as the name that a later script requires it by.
---@param tops mote.Script[]
---@param locate fun(path: string): mote.Location
---@return mote.Script[]
---@return table[] records
function scripts.list(tops, locate)
  local list, seen, numbers, records, callers = {}, {}, {}, {}, scripts.callers()
  for _, script in ipairs(tops) do
    Loader.with_modules(script, list, seen)
  end
  for number, script in ipairs(list) do
    numbers[script], records[number] = number, { signature = scripts.signature(script) }
    records[number].is_caller = callers[script.file.path]
    for name, module in pairs(script.modules) do
      local record = records[numbers[module] or false]
      if record then
        record.parent, record.name = number, name
      end
    end
  end
  for _, script in ipairs(tops) do
    records[numbers[script]].file = locate(script.file.path)
  end
  return list, records
end

--- Whether it has any Lua that runs on the CPU, or anything that such Lua can change.
---@param script mote.Script
local function has_variables(script)
  for _, each in ipairs(Loader.with_modules(script)) do
    if each.fields[1] then return true end
  end
  return next(script.value.hooks) ~= nil
end

local function by_serial(a, b)
  return a.serial < b.serial
end

--- The scripts of the effects and scenes that one mod has loaded, or with nil the game.
---@param world mote.World
---@param mod? mote.Mod
---@return mote.Script[]
function scripts.loaded(world, mod)
  local assets, tops = {}, {}
  for _, asset in pairs(world._assets) do
    if asset.path and asset.owner == mod and has_variables(asset.current.script) then assets[#assets + 1] = asset end
  end
  table.sort(assets, by_serial)
  for index, asset in ipairs(assets) do
    tops[index] = asset.current.script
  end
  return tops
end

--- Finds the saved scripts as they now are, and loads any that are not loaded. One that does not load is false.
---@param records table[]
---@param loader mote.Loader
---@param find_top fun(file: mote.Location): mote.Script?
---@return (mote.Script|false)[]
function scripts.find(records, loader, find_top)
  local list = {}
  for number = #records, 1, -1 do
    local record = records[number]
    local parent = not record.file and record.name and list[record.parent or false]
    if parent and not parent.modules[record.name] then protected.call(loader.require, loader, parent, record.name) end
    local script = record.file and find_top(record.file) or parent and parent.modules[record.name]
    list[number] = script and script.value ~= nil and script or false
  end
  return list
end

--- The script of one of the game's files.
---@param world mote.World
---@param drafts table<string, mote.Draft> of the effects that are being restored, by their files' identities
---@param file mote.Location
---@return mote.Script?
function scripts.of_file(world, drafts, file)
  local path = locations.find(world, file)
  local draft = drafts[paths.identity(path)]
  local asset = not draft and not (world._mods and world._mods:owner_of(path)) and Asset.acquire(world, path)
  return draft and draft.script or asset and asset.current.script or nil
end

--- What roots.lua needs of each script.
---@param list (mote.Script|false)[]
---@param records table[]
---@return mote.RootSource[]
function scripts.sources(list, records)
  local sources, callers = {}, scripts.callers()
  for number, script in ipairs(list) do
    local record = records[number]
    sources[number] = script
      and {
        words = roots.words(script.source),
        hooks = record.file and script.value.hooks,
        value = not record.file and script.value or nil,
        environment = script.environment,
        effects = script.effects,
        fields = script.fields,
        is_same = scripts.signature(script) == record.signature,
        is_caller = record.is_caller or callers[script.file.path],
      }
  end
  return sources
end

return scripts
