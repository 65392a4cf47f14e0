--- Checks one mod by itself, with only the files that go into its zip.
local Loader = require("runtime.script.loading.loader")
local check_mods = require("bindings.cli.check_mods")
local mounts = require("runtime.script.loading.mounts")
local order = require("runtime.script.mods.order")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local LEFT_OUT = "there is no such file among those that are packed"

--- The system's files, in which the mod has no neighbours, and its folder holds only these files.
---@param folder string
---@param files table<string, string> the content of each, by its identity
---@return mote.FileSystem
local function alone(folder, files)
  local parent, name = paths.split(folder)
  return vfs.file_system {
    has_stock = true,
    real_path = vfs.SYSTEM.real_path,
    stat = function(path)
      if not paths.within(folder, path) then return vfs.SYSTEM.stat(path) end
      local content = files[paths.identity(path)]
      if not content then return nil, LEFT_OUT end
      return 0, #content, math.huge
    end,
    read = function(path, size)
      if not paths.within(folder, path) then return vfs.SYSTEM.read(path, size) end
      return files[paths.identity(path)]
    end,
    list = function(path)
      if paths.identity(path) == paths.identity(parent .. ".") then return { name } end
      local names, reason = vfs.SYSTEM.list(path)
      if not (names and paths.within(folder, path)) then return names, reason end
      local packed = {}
      for _, each in ipairs(names) do
        local inner = path .. "/" .. each
        packed[#packed + 1] = (files[paths.identity(inner)] or not vfs.SYSTEM.stat(inner)) and each or nil
      end
      return packed
    end,
  }
end

--- A script that is first required late in a game would not be run by any check.
local function check_syntax(path, content)
  Loader.compile(path, Loader.source(path, content), {})
end

---@param call table with any `mount` and `signal`
---@param folder string whose last name is not `.` or `..`
---@param packed mote.PackedFile[]
---@return (mote.Error|string)[] failures
return function(call, folder, packed)
  local files, failures, warned = {}, {}, {}
  for _, file in ipairs(packed) do
    local path = folder .. "/" .. file.name
    files[paths.identity(path)] = file.bytes
    if file.name:find("%.lua$") then failures[#failures + 1] = select(2, pcall(check_syntax, path, file.bytes)) end
  end
  if failures[1] then return failures end

  local mods = { mods = paths.split(folder) .. ".", mount = call.mount, signal = call.signal }
  local lacks_others, excused = not call.mount, nil
  local function play()
    local found, listed = vfs.within(alone(folder, files), check_mods, mods, warned)
    for _, failure in ipairs(found) do
      local lacks_mod = tostring(failure):find(order.MISSING, 1, true)
      lacks_others = lacks_others or lacks_mod ~= nil
      if lacks_mod or lacks_others and tostring(failure):find(mounts.UNKNOWN, 1, true) then
        excused = excused or failure
      else
        failures[#failures + 1] = failure
      end
    end
    return listed[1]
  end
  local mod = play()
  if excused and not (failures[1] or mod.enabled) then
    -- Its effects can still be played, under a mod.lua that needs neither the game's mounts nor other mods.
    files[paths.identity(folder .. "/mod.lua")] = ('return require("mote").mod { name = %q }'):format(mod.name)
    play()
  end
  if excused then io.stderr:write("warning: the mod was checked only in part: ", tostring(excused), "\n") end
  return failures
end
