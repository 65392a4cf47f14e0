--- The flags that give a command's world its mounts and mods.
local copy_data = require("runtime.script.mods.sandbox.copy_data")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local modding = {}

local function read_mount(text)
  local name, folder = text:match("^([^=]+)=(.+)$")
  return name and { name = name, folder = folder }, "NAME=FOLDER"
end

---@type mote.Option
modding.MODS = { flag = "--mods", value = "FOLDER", help = "load each mod in this folder" }

---@type mote.Option
modding.MOUNT = {
  flag = "--mount",
  value = "NAME=FOLDER",
  read = read_mount,
  many = true,
  help = "name a folder of effects (for --mods, base=FILE's folder)",
}

local function read_signal(text)
  local name, written = text:match("^([^=]+)=(.*)$")
  local chunk = load("return " .. (written or "{}"), "=--signal", "t", {})
  local ok, data = pcall(chunk or error)
  local is_sound = text ~= "" and ok and type(data) == "table" and pcall(copy_data, "--signal", data)
  return is_sound and { name = name or text, data = data } or nil, "NAME, or NAME={ position = { 0, 1, 0 } }"
end

---@type mote.Option
modding.SIGNAL = {
  flag = "--signal",
  value = "NAME",
  read = read_signal,
  many = true,
  help = "send the mods this signal (NAME={...} gives it data)",
}

---@param world mote.World
---@param call table
---@param file? string the one on show
function modding.load(world, call, file)
  local is_beside_file = call.mods and not call.mount and file and vfs.stat(file)
  world._has_no_game = true
  for _, mount in ipairs(call.mount or {}) do
    world:mount(mount.name, mount.folder)
  end
  if is_beside_file and file then world:mount("base", paths.split(file) .. ".") end
  if call.mods then world:load_mods(call.mods) end
end

return modding
