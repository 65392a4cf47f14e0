--- The scripts in a snapshot. It names them, so that their variables and functions can be found again.
local Asset = require("runtime.script.loading.asset")
local Loader = require("runtime.script.loading.loader")
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local folder = require("runtime.script.mods.sandbox.folder")
local locations = require("runtime.script.snapshot.locations")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")

local scripts = {}

--- All of the stack that `errors.callers` looks at.
local MOST_CALLERS = 200

--- A change of line endings is no change.
---@param script mote.Script|mote.Manifest
---@return integer
function scripts.signature(script)
  return core.checksum(assert(script.source):gsub("\r", ""), 0)
end

--- The paths of the files whose code has led to this call.
---@return table<string, true>
local function calling_files()
  local files = {}
  for _, place in ipairs(errors.callers(MOST_CALLERS)) do
    files[place.file] = true
  end
  return files
end

--- Adds these scripts and their modules to a list. A module is saved as the name that a later script requires it by.
---@param list mote.Script[]
---@param records table[] of those
---@param tops mote.Script[]
---@param locate fun(path: string): mote.Location
---@param mod? string whose they are
local function add(list, records, tops, locate, mod)
  local first, seen, numbers = #list + 1, {}, {}
  for _, script in ipairs(tops) do
    Loader.with_modules(script, list, seen)
  end
  for number = first, #list do
    local script = list[number]
    numbers[script], records[number] = number, { signature = scripts.signature(script), mod = mod }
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
end

--- Those of the effect or scene that it returns, and those of the effects that are written inside it.
---@param script mote.Script
---@param own? table<string, function>
---@return table<string, function>
local function hooks_of(script, own)
  local hooks = collections.copy(own or {})
  for index, effect in ipairs(script.effects) do
    for name, hook in pairs(effect.hooks ~= own and effect.hooks or {}) do
      hooks[("%s of effect %d"):format(name, index)] = hook
    end
  end
  return hooks
end

--- Whether it has any Lua that runs on the CPU, or anything that such Lua can change.
---@param script mote.Script
local function has_variables(script)
  for _, each in ipairs(Loader.with_modules(script)) do
    if each.fields[1] or each.meshes[1] or next(hooks_of(each)) then return true end
  end
  return next(script.value.hooks) ~= nil
end

local by_serial = collections.ascending("serial")

--- The scripts of the effects and scenes that the game has loaded.
---@param world mote.World
---@return mote.Script[]
local function games_scripts(world)
  local assets, tops = {}, {}
  for _, asset in pairs(world._assets) do
    if asset.path and not asset.owner and has_variables(asset.current.script) then assets[#assets + 1] = asset end
  end
  for _, dropped in pairs(world._dropped) do
    assets[#assets + 1] = not dropped.owner
        and dropped.current.script
        and has_variables(dropped.current.script)
        and dropped
      or nil
  end
  table.sort(assets, by_serial)
  for index, asset in ipairs(assets) do
    tops[index] = asset.current.script
  end
  return tops
end

--- The version of one of a mod's files that is playing, or else the last that loaded.
---@param mod mote.Mod
---@param path string
---@return mote.Script?
local function mods_script(mod, path)
  local asset = Asset.find(mod.world, path)
  return asset and asset.current.script or mod.loader.latest[paths.identity(path)]
end

--- All the scripts that a snapshot needs, with what it saves of each.
---@param world mote.World
---@param mods mote.Mod[] those that are on
---@param locate fun(path: string): mote.Location
---@return mote.Script[]
---@return table[] records
function scripts.list(world, mods, locate)
  local list, records = {}, {}
  add(list, records, games_scripts(world), locate)
  for _, mod in ipairs(mods) do
    local tops = {}
    for index, path in ipairs(collections.sorted_keys(mod.loader.latest)) do
      tops[index] = mods_script(mod, path)
    end
    add(list, records, tops, function(path)
      return { path = paths.within(mod.folder, path) }
    end, mod.name)
  end
  return list, records
end

---@param world mote.World
---@param drafts table<string, mote.Draft>
---@param mod? mote.Mod
---@return mote.Script?
local function find_file(world, drafts, file, mod)
  local path = mod and folder.inside(mod, mod.folder .. "/" .. file.path) or not mod and locations.find(world, file)
  if not path or not mod and world._mods and world._mods:owner_of(path) then return nil end
  local draft = drafts[paths.identity(path)]
  local script = draft and draft.script or mod and mods_script(mod, path)
  local asset = not script and Asset.acquire(world, path)
  return script or asset and asset.current.script or nil
end

--- Finds the saved scripts as they now are, and loads any that are not loaded. One that does not load is false, as is one
--- of a mod that is off.
---@param world mote.World
---@param records table[]
---@param drafts table<string, mote.Draft> of the effects that are being restored, by their files' identities
---@param find_mod fun(name: string): mote.Mod?
---@return (mote.Script|false)[]
function scripts.find(world, records, drafts, find_mod)
  local list = {}
  for number = #records, 1, -1 do
    local record, script = records[number], nil
    local mod, parent = record.mod and find_mod(record.mod), list[record.parent or false]
    if record.file and (mod or not record.mod) then
      script = find_file(world, drafts, record.file, mod)
    elseif parent and record.name and records[record.parent].mod == record.mod then
      local loader = mod and mod.loader or world._loader
      if not parent.modules[record.name] then protected.call(loader.require, loader, parent, record.name) end
      script = parent.modules[record.name]
    end
    list[number] = script and script.value ~= nil and script or false
  end
  return list
end

---@param text string
---@return table<string, true>
local function words_of(text)
  local words = {}
  for dotted in text:gmatch("[%a_][%w_.]*") do
    words[dotted] = true
    for word in dotted:gmatch("[^.]+") do
      words[word] = true
    end
  end
  return words
end

--- What roots.lua needs of each script, in the game's Lua state. That has only the effects and fields of a mod's.
---@param list (mote.Script|false)[]
---@param records table[]
---@return (mote.RootSource|false)[]
function scripts.sources(list, records)
  local sources, callers = {}, calling_files()
  for number, script in ipairs(list) do
    local record = records[number]
    sources[number] = script
      and {
        words = record.mod and {} or words_of(script.source),
        hooks = not record.mod and hooks_of(script, record.file and script.value.hooks) or nil,
        value = not (record.mod or record.file) and script.value or nil,
        environment = script.environment,
        effects = script.effects,
        fields = script.fields,
        meshes = script.meshes,
        is_same = scripts.signature(script) == record.signature,
        is_caller = callers[script.file.path],
      }
  end
  return sources
end

--- A mod's hooks, its patches, and the hooks that those have given the game's effects.
---@param mod mote.Mod
local function mods_hooks(mod)
  local manifest = assert(mod.manifest)
  local hooks = { on_load = manifest.on_load, on_signal = manifest.on_signal, on_update = manifest.on_update }
  for index, edit in ipairs(mod.edits) do
    local asset = mod.world._assets[edit.identity] or mod.world._dropped[edit.identity]
    hooks["patch " .. index] = edit.patch
    for name, hook in pairs(asset and asset.current.value and asset.current.value.hooks or {}) do
      local own = mod.bridge.fronts[hook] or hook
      hooks[edit.name .. " " .. name] = mod.bridge:owns(own) and own or nil
    end
  end
  return hooks
end

--- A variant of the game's effect has the game's hooks, which are not in the mod's state.
---@param mod mote.Mod
---@param script mote.Script
local function own_hooks(mod, script)
  local hooks = hooks_of(script, type(script.value) == "table" and script.value.hooks or nil)
  for name, hook in pairs(hooks) do
    hooks[name] = mod.bridge:owns(hook) and hook or nil
  end
  return hooks
end

--- The same as `sources`, for a mod's state.
---@param list (mote.Script|false)[]
---@param records table[]
---@param mod mote.Mod
---@return (table|false)[]
function scripts.mod_sources(list, records, mod)
  local sources = {}
  for number, script in ipairs(list) do
    local record = records[number]
    local is_manifest = script and paths.identity(script.file.path) == paths.identity(mod.path)
    sources[number] = script
        and record.mod == mod.name
        and {
          words = words_of(script.source),
          hooks = is_manifest and mods_hooks(mod) or own_hooks(mod, script),
          giver = not record.file and type(script.value) == "function" and script.value or nil,
          finder = script.finder,
          chunk_name = "@" .. script.file.path,
          is_same = scripts.signature(script) == record.signature,
        }
      or false
  end
  return sources
end

return scripts
