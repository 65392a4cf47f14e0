--- Names such as "base:fire", which stand for effects in a folder, and "base:textures/fire.png" for other files.
local errors = require("runtime.base.errors")
local path_rules = require("runtime.script.loading.path_rules")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local mounts = {}

local function has_file(folder, file)
  return vfs.stat(folder .. "/" .. file) ~= nil
end

---@param name string
---@return string? prefix
---@return string rest
local function split(name)
  if not name:find(":", 1, true) or paths.is_absolute(name) then return nil, name end
  return name:gsub("\\", "/"):match("^([^:/]+):(.*)$")
end

--- The path of the effect that a name stands for, or nil if this is no such name. It raises for a mod that is off.
---@param world mote.World
---@param name string
---@return string? path
---@return string? folder that it is under
function mounts.resolve(world, name)
  local prefix, rest = split(name)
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

--- The prefix of a name that looks like a mount's, unless it is a file's.
---@param name string
---@param path string the file that it would be
---@return string?
function mounts.missing(name, path)
  local prefix = split(name)
  -- On Windows, such a name would be a stream of another file, or would start from some other drive's working folder.
  return prefix and (paths.rules.is_windows or not vfs.stat(path)) and prefix or nil
end

mounts.UNKNOWN = "there is no mount or mod called"

---@param world mote.World
---@param prefix string
local function unknown(world, prefix)
  if prefix == "mote" then
    return "the stock effects are missing: put them beside mote's binary, in a folder mote-effects"
  end
  local known = {}
  for _, names in ipairs { world._mounts, world._mods and world._mods.named } do
    for each in pairs(names) do
      known[each] = true
    end
  end
  return ("%s %s%s"):format(mounts.UNKNOWN, errors.show(prefix), errors.suggest(prefix, known))
end

--- It raises if a name looks like a mount's, and is neither that nor a file.
---@param world mote.World
---@param name string
---@param path string the file that it would be
function mounts.refuse_unknown(world, name, path)
  local prefix = mounts.missing(name, path)
  if prefix then errors.raise("%s: %s", name, unknown(world, prefix)) end
end

---@param folder string
---@param file string from that
---@return string? path
---@return string? reason
local function within_mount(folder, file)
  if ("/" .. file .. "/"):find("/%.%./") then return nil, "a mounted file's name cannot have `..` in it" end
  local problem = paths.rules.is_windows and path_rules.unportable("./" .. file)
  if problem then return nil, "this " .. problem end
  if not has_file(folder, file) and has_file(folder .. "/effects", file) then file = "effects/" .. file end
  local path = paths.tidy(folder .. "/" .. file)
  local real, root = vfs.real_path(path), vfs.real_path(folder)
  if real and root and not paths.within(root, real) then return nil, "this is a link that leaves its mount's folder" end
  return path
end

--- The path of a texture, a mesh or a field, whose name may be a mount's or a mod's.
---@param world mote.World
---@param written string
---@param plain string the path that it has if it is no such name
---@return string? path
---@return string? reason
function mounts.find_file(world, written, plain)
  local prefix, rest = split(written)
  if not prefix then return plain end
  local mod = not world._mounts[prefix] and world._mods and world._mods.named[prefix]
  local folder, path, reason = world._mounts[prefix] or mod and mod.folder, nil, nil
  if mod and not mod.is_on then
    reason = ("the mod %s is off"):format(errors.show(prefix))
  elseif folder then
    path, reason = within_mount(folder, rest)
  elseif mounts.missing(written, plain) then
    reason = unknown(world, prefix)
  else
    path = plain
  end
  return path, reason and ("%s: %s"):format(written, reason)
end

return mounts
