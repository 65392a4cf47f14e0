-- Runs the programs of the Windows zip from a spec on Linux. tools/windows/specs sets up Wine and its display.
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local wine = {}

-- Where Linux has a path of drive C:.
local function on_linux(path)
  return assert(os.getenv("WINEPREFIX")) .. "/drive_c" .. path:sub(3)
end

wine.DISPLAY = assert(os.getenv("DISPLAY"))

-- The unpacked zip, as Linux sees it.
wine.UNPACKED = on_linux(assert(os.getenv("MOTE_WINDOWS_BUILD")))

-- A scratch folder on drive C:.
function wine.folder()
  return scratch.folder(on_linux(assert(os.getenv("MOTE_WINDOWS_SCRATCH"))))
end

local function arguments(folder, name, words, variables)
  local path = name:find("^%./") and name or ("%s/%s"):format(os.getenv("MOTE_WINDOWS_BUILD"), name)
  variables = variables or {}
  variables.DISPLAY, variables.MOTE_CACHE = wine.DISPLAY, os.getenv("MOTE_WINDOWS_SCRATCH") .. "/programs"
  return folder, { path, table.unpack(words) }, variables, "wine"
end

-- As in spec/support/program.lua. `name` is a program of the zip, or starts with `./` for one in the folder.
function wine.command(folder, name, words, variables)
  return program.command(arguments(folder, name, words, variables))
end

function wine.run(folder, name, words, variables)
  local result = program.run(arguments(folder, name, words, variables))
  result.out, result.err = result.out:gsub("\r\n", "\n"), result.err:gsub("\r\n", "\n")
  return result
end

return wine
