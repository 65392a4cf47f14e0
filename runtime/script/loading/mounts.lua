--- Names such as "base:fire", which stand for effects in a folder.
local errors = require("runtime.base.errors")
local path_rules = require("runtime.script.loading.path_rules")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local mounts = {}

local function has_file(folder, file)
  return vfs.stat(folder .. "/" .. file) ~= nil
end

--- The path of the effect that a name stands for, or nil if this is no such name. It raises for a mod that is off.
---@param world mote.World
---@param name string
---@return string? path
---@return string? folder that it is under
function mounts.resolve(world, name)
  if paths.is_absolute(name) then return nil end
  local prefix, rest = name:gsub("\\", "/"):match("^([^:/]+):(.*)$")
  local mod = world._mods and world._mods.named[prefix]
  local folder = world._mounts[prefix] or mod and mod.folder .. "/effects"
  if not folder then return nil end
  if mod and not world._mounts[prefix] and not mod.is_on then
    errors.raise("%s: the mod %s is off", name, errors.show(prefix))
  end
  if ("/" .. rest .. "/"):find("/%.%./") then errors.raise("%s: an effect's name cannot have `..` in it", name) end
  local file = paths.fold(rest:sub(-4)) == paths.fold(".lua") and rest or rest .. ".lua"
  local problem = paths.rules.is_windows and path_rules.unportable("./" .. file)
  if problem then errors.raise("%s: this %s", name, problem) end
  if not has_file(folder, file) and has_file(folder .. "/effects", file) then file = "effects/" .. file end
  return paths.tidy(folder .. "/" .. file), folder
end

--- It raises if a name looks like a mount's, and is neither that nor a file.
---@param world mote.World
---@param name string
---@param path string the file that it would be
function mounts.refuse_unknown(world, name, path)
  local prefix, known = name:match("^([^:/\\]+):"), {}
  if not prefix or paths.is_absolute(name) then return end
  -- On Windows, such a name would be a stream of another file, or would start from some other drive's working folder.
  if not paths.rules.is_windows and vfs.stat(path) then return end
  if prefix == "mote" then
    errors.raise("%s: the stock effects are missing: put them beside mote's binary, in a folder mote-effects", name)
  end
  for _, names in ipairs { world._mounts, world._mods and world._mods.named } do
    for each in pairs(names) do
      known[each] = true
    end
  end
  errors.raise("%s: there is no mount or mod called %s%s", name, errors.show(prefix), errors.suggest(prefix, known))
end

return mounts
