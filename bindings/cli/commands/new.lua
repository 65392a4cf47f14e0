--- `mote new`: writes an effect to start from, and sets up the Lua language server beside it.
local Usage = require("bindings.cli.usage")
local copy = require("bindings.cli.new.copy")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local language_server = require("bindings.cli.new.language_server")
local make_folders = require("bindings.cli.folders")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local STARTER = "bindings/cli/new/starter.lua"

---@return any never
local function fail(format, ...)
  error("mote: " .. format:format(...), 0)
end

local function stock_effects()
  local found = {}
  for _, name in ipairs(core.stock and vfs.list(core.stock) or {}) do
    if name:find("%.lua$") then found[name:sub(1, -5)] = core.stock .. "/" .. name end
  end
  return found
end

local function find_source(name)
  if vfs.stat(name) then return name end
  local stock, short = stock_effects(), name:gsub("^mote:", ""):gsub("%.lua$", "")
  return stock[short] or fail("there is no file or stock effect %s%s", errors.show(name), errors.suggest(short, stock))
end

---@param made string[] gains each folder and file that this makes
local function create(path, bytes, made)
  local folders = make_folders(path)
  table.move(folders, 1, #folders, #made + 1, made)
  local created, reason = core.create_file(path, bytes)
  if created then
    made[#made + 1] = path
    return
  end
  for index = #made, 1, -1 do
    os.remove(made[index])
  end
  fail("cannot write %s: %s", path, reason)
end

--- It writes all of them or none. One that is already there, byte for byte, is shared.
---@param files mote.NewFile[]
local function write_all(files)
  local made, written = {}, {}
  for _, file in ipairs(files) do
    local present = vfs.read(file.path)
    if present and present ~= file.bytes then fail("the effect needs %s, and another file has that name", file.path) end
    written[#written + 1] = not present and file or nil
  end
  for _, file in ipairs(written) do
    create(file.path, file.bytes, made)
  end
  for _, file in ipairs(written) do
    print("wrote " .. file.path)
  end
end

local function run(call)
  if ("/" .. paths.slashed(call[1])):gsub("%.lua$", ""):find("/%.*$") or call[1]:find("%c") then
    Usage.refuse("%s is not a name for a file", errors.show(call[1]))
  end
  local path = paths.tidy(call[1]:find("%.lua$") and call[1] or call[1] .. ".lua")
  if core.real_path(path) then fail("%s already exists", path) end
  local files, kind = { { path = path, bytes = core.embedded_text(STARTER) } }, nil
  if call.from then
    files, kind = copy(find_source(call.from), path)
  end
  local settings, advice = language_server.settings((paths.split(path)))
  files[#files + 1] = settings
  write_all(files)
  if advice then print(advice) end
  local watch = kind == "scene" and "Watch" or ("Tune it with `mote edit %s`, or watch"):format(path)
  print(("%s it as you type with `mote run %s`."):format(watch, path))
  return 0
end

---@type mote.Command
return {
  summary = "write an effect to start from",
  operands = "NAME [OPTIONS]",
  least = 1,
  most = 1,
  options = {
    {
      flag = "--from",
      value = "EFFECT",
      help = "copy a file or a stock effect, such as campfire, with all that it needs",
    },
  },
  notes = "It writes NAME.lua, and a .luarc.json for the Lua language server. It never overwrites a file.",
  run = run,
}
