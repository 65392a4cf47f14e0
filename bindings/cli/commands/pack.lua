--- `mote pack`: checks a mod, and writes a zip of it that players can put in their folder of mods.
local ModManager = require("runtime.script.mods.manager")
local Usage = require("bindings.cli.usage")
local check = require("bindings.cli.pack.check")
local contents = require("runtime.script.mods.zips.contents")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local gather = require("bindings.cli.pack.gather")
local make_folders = require("bindings.cli.folders")
local modding = require("bindings.cli.modding")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local vfs = require("runtime.script.loading.vfs")

---@type fun(files: mote.PackedFile[]): string
local write_zip = debug.getregistry()["mote.write_zip"]

local MEGABYTE = 1 << 20

--- A path to the same folder that ends in its name.
local function named(written)
  local folder = paths.tidy(written)
  return (folder == "" or select(2, paths.split(folder)) == "..") and paths.whole(folder) or folder
end

local function run(call)
  local folder = named(call[1])
  local output = call.output or select(2, paths.split(folder)) .. ".zip"
  if not output:lower():find("%.zip$") then Usage.refuse("--output needs a name that ends in .zip") end
  if not vfs.stat(folder .. "/mod.lua") then errors.raise("%s: is not a folder that has a mod.lua", call[1]) end
  local files = gather(folder, output, call.zip_size * MEGABYTE)
  local zip = write_zip(files)
  local found, fault = contents.read(zip, math.huge)
  if not found then errors.raise("%s: %s", call[1], fault) end

  local failures = check(call, folder, files)
  for _, failure in ipairs(failures) do
    io.stderr:write(protected.in_full(failure), "\n")
  end
  if failures[1] then return 1 end

  make_folders(output)
  local saved, reason = core.save_file(output, zip)
  if not saved then errors.raise("cannot write %s: %s", output, reason) end
  print(("%s: %d %s, %d bytes"):format(output, #files, #files == 1 and "file" or "files", #zip))
  return 0
end

---@type mote.Command
return {
  summary = "check a mod, and make a zip of it",
  operands = "FOLDER [OPTIONS]",
  least = 1,
  most = 1,
  options = {
    { flag = "--output", short = "-o", value = "FILE", help = "the zip (the folder's name, in the working folder)" },
    modding.MOUNT,
    modding.SIGNAL,
    {
      flag = "--zip-size",
      value = "MB",
      read = Usage.number(0, 256),
      default = tostring(ModManager.BUDGET.fields.zip_size.default // MEGABYTE),
      help = "the most that the game lets a zip unpack to",
    },
  },
  run = run,
}
