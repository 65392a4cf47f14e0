--- `mote import`: an effect of another tool as a Lua file, with its textures beside it.
local Refusal = require("bindings.import.errors")
local Usage = require("bindings.cli.usage")
local errors = require("runtime.base.errors")
local make_folders = require("bindings.cli.folders")
local paths = require("runtime.script.loading.paths")
local save_import = require("bindings.cli.save_import")
local vfs = require("runtime.script.loading.vfs")

local MOST_BYTES = 64 << 20

local NOTES = [[
FILE is a .pex (Starling), a .plist (cocos2d) or a .wfx (Wfx for Panda3D). The textures of out.lua are out.png,
out_2.png and so on.
]]

local function read(path, what)
  local stamp, size = vfs.stat(path)
  if stamp and size > MOST_BYTES then Refusal.raise("%s is larger than %d MiB", what, MOST_BYTES >> 20) end
  local bytes, reason = vfs.read(path)
  return bytes or Refusal.raise("%s cannot be read: %s", what, reason)
end

--- Only the last part of a name counts, so a file cannot reach out of its folder. Its letter case may differ.
---@param sources table<string, true> gains the real path of each file that is read
local function reader_in(folder, sources)
  return function(written)
    local wanted, found = written:sub(-256):match("[^/\\]*$"), nil
    local names = vfs.list(folder == "" and "." or folder) or {}
    table.sort(names)
    for _, name in ipairs(names) do
      if name == wanted or not found and name:lower() == wanted:lower() then found = name end
    end
    if not found then return nil end
    sources[vfs.real_path(folder .. found) or found] = true
    return read(folder .. found, "the texture " .. errors.show(found))
  end
end

---@return mote.Script
local function convert(call, output_folder, stem)
  local sources, folder, name = {}, paths.split(call[1])
  local ok, result = pcall(function()
    -- The other commands start without loading the readers.
    return require("bindings.import.convert") {
      name = name,
      bytes = read(call[1], "it"),
      stem = stem,
      y_down = call.y_down,
      read_beside = reader_in(folder, sources),
      may_write = function(texture, bytes)
        local path = output_folder .. texture
        return not sources[vfs.real_path(path)] or vfs.read(path) == bytes
      end,
    }
  end)
  if ok then return result end
  if getmetatable(result) ~= Refusal then error(result, 0) end
  error(("%s:%s %s"):format(call[1], result.line and result.line .. ":" or "", result.message), 0)
end

local function run(call)
  local output = call.output or select(2, paths.split(call[1])):gsub("%.[^.]*$", "") .. ".lua"
  local folder, name = paths.split(output)
  local stem = name:match("^(.+)%.[Ll][Uu][Aa]$")
    or Usage.refuse("the output's name must end in .lua, unlike %s", output)
  local script = convert(call, folder, stem)
  local made = make_folders(output)
  local is_written, failure = pcall(save_import, script, folder, name, call.force)
  if not is_written then
    for index = #made, 1, -1 do
      os.remove(made[index])
    end
    error(failure, 0)
  end
  for _, texture in ipairs(script.textures) do
    print("wrote " .. folder .. texture.name)
  end
  print("wrote " .. output)
  if script.losses[1] then print("Not carried over:\n  " .. table.concat(script.losses, "\n  ")) end
  return 0
end

---@type mote.Command
return {
  summary = "convert a .pex, .plist or .wfx to an effect, and list what could not be carried over",
  operands = "FILE [OPTIONS]",
  least = 1,
  most = 1,
  options = {
    { flag = "--output", short = "-o", value = "LUA", help = "where to write it (FILE's name, in this folder)" },
    { flag = "--y-down", help = "write a 2D effect for mote.camera.pixels or LÖVE, where Y runs down" },
    { flag = "--force", help = "replace files that are already there" },
  },
  notes = NOTES,
  run = run,
}
