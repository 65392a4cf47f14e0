-- Runs the `mote` program.
local platform = require("spec.support.platform")
local scratch = require("spec.support.scratch")

local program = {}

local function absolute(path)
  return (path:find("^/") or path:find("^%a:/")) and path or require("lfs").currentdir() .. "/" .. path
end

program.PATH = absolute(os.getenv("MOTE_BUILD") or "build") .. "/mote"

-- A shell command that becomes the program, in `folder`, with no display but one that `variables` names.
-- `path` names another program.
function program.command(folder, words, variables, path)
  local parts = { "cd", scratch.quote(folder.root), "&& exec env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER" }
  parts[#parts + 1] = "--default-signal=HUP" -- Under `nohup`, it would inherit that hang-ups are ignored.
  parts[#parts + 1] = "XDG_RUNTIME_DIR=" .. scratch.quote(folder.root)
  for name, value in pairs(variables or {}) do
    parts[#parts + 1] = scratch.quote(name .. "=" .. value)
  end
  for _, word in ipairs { path or program.PATH, table.unpack(words) } do
    parts[#parts + 1] = scratch.quote(word)
  end
  return table.concat(parts, " ")
end

-- The same for cmd.exe. No word may have a quote or a percent sign.
local function windows_command(folder, words, variables, path)
  local steps, parts = { "cd /d " .. scratch.quote((folder.root:gsub("/", "\\"))) }, {}
  for name, value in pairs(variables or {}) do
    steps[#steps + 1] = "set " .. scratch.quote(name .. "=" .. value)
  end
  for index, word in ipairs { (path or program.PATH):gsub("/", "\\") .. ".exe", table.unpack(words) } do
    parts[index] = scratch.quote(word)
  end
  return table.concat(steps, " && ") .. " && " .. table.concat(parts, " ")
end

-- Gives { status, out, err }. A signal's status is its name and number.
function program.run(folder, words, variables, path)
  if platform.IS_WINDOWS then
    local _, _, status = os.execute(windows_command(folder, words, variables, path) .. " <NUL >stdout 2>stderr")
    return { status = status, out = folder:read("stdout"), err = folder:read("stderr") }
  end
  local _, how, number = os.execute(program.command(folder, words, variables, path) .. " </dev/null >stdout 2>stderr")
  return {
    status = how == "exit" and number or how .. " " .. number,
    out = folder:read("stdout"),
    err = folder:read("stderr"),
  }
end

return program
