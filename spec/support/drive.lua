-- A copy of the example game, played with real keys on a display of its own.
local Display = require("spec.support.display")
local assert = require("luassert")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local Drive = {}
Drive.__index = Drive

Drive.PATH = program.PATH:gsub("mote$", "drive")
Drive.SOURCE = "bindings/examples/drive"

-- The first run compiles every shader, in software.
local PATIENCE_SECONDS = 240

-- The game's files, as `game` in a new folder.
function Drive.copy()
  local folder = scratch.folder()
  assert(os.execute(("cp -r %s %s"):format(Drive.SOURCE, scratch.quote(folder:path("game")))))
  return folder
end

function Drive.is_playable()
  return Display.is_installed() and os.execute("command -v xdotool >/dev/null")
end

-- Call `close` at the end, whatever happens.
function Drive.start(...)
  local self = setmetatable({ folder = Drive.copy(), display = Display.open(320, 180) }, Drive)
  local command =
    program.command(self.folder, { "game", "--size", "320x180", ... }, self.display:variables(), Drive.PATH)
  self.folder:write("log", "")
  self.display:start(command .. " >>log 2>&1")
  return self
end

function Drive:log()
  return self.folder:read("log")
end

-- Such as "keydown space" or "key 1".
function Drive:press(keys)
  assert(os.execute(("DISPLAY=%s xdotool %s"):format(self.display.name, keys)))
end

function Drive:edit(file, old, new)
  local text = self.folder:read("game/" .. file)
  local first, last = text:find(old, 1, true)
  assert(first, file .. " has no " .. old)
  self.folder:write("game/" .. file, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

function Drive:wait_for(what, look)
  local function look_while_it_runs()
    return look() or not self.display:is_running() and error("the game ended before " .. what, 0)
  end
  local ok, problem = pcall(Display.wait_for, what, look_while_it_runs, PATIENCE_SECONDS)
  if not ok then error(problem .. ". The game printed:\n" .. self:log(), 2) end
end

function Drive:wait_for_line(text)
  self:wait_for(text, function()
    return self:log():find(text, 1, true)
  end)
end

-- How many of a quarter of the screen's pixels pass `test(r, g, b, x, y)`.
function Drive:count(test)
  local count = 0
  self.display:scan(function(x, y, r, g, b)
    if test(r, g, b, x, y) then count = count + 1 end
  end)
  return count
end

-- A snowflake can give a stray pixel any colour.
function Drive:shows(test)
  return self:count(test) >= 8
end

function Drive:wait_to_see(what, test)
  self:wait_for(what, function()
    return self:shows(test)
  end)
end

function Drive:wait_to_lose(what, test)
  self:wait_for("the end of " .. what, function()
    return self:count(test) <= 2
  end)
end

-- The game must still be running, and must end cleanly: a sanitizer's report fails that.
function Drive:quit()
  local status = self.display:stop()
  assert.equal(0, status, self:log())
end

function Drive:close()
  self.display:close()
end

return Drive
