-- Runs LÖVE games on an X server of their own, against an installation of this build.
local Display = require("spec.support.display")
local mote = require("mote")
local packages = require("spec.support.packages")
local scratch = require("spec.support.scratch")

local Love = {}
Love.__index = Love

-- `shoot(name, draw)` saves the window's picture of one frame. An error ends the game, and shows no screen.
local PRELUDE = [[
function love.errorhandler(message) print(debug.traceback(message)) os.exit(1) end
function shoot(name, draw)
  love.graphics.reset()
  love.graphics.clear(0, 0, 0)
  draw()
  love.graphics.captureScreenshot(function(pixels)
    local file = assert(io.open(name .. ".png", "wb"))
    file:write(pixels:encode("png"):getString())
    file:close()
  end)
  love.graphics.present()
end
]]

function Love.open()
  local folder = scratch.folder()
  return setmetatable({ folder = folder, prefix = packages.install(folder), display = Display.open(960, 540) }, Love)
end

function Love:close()
  self.display:close()
end

-- Runs a script that can start `love`, and gives its output.
function Love:shell(script)
  local variables = 'export DISPLAY=%s SDL_VIDEODRIVER=x11 XDG_DATA_HOME="$PWD" XDG_RUNTIME_DIR="$PWD"\n'
  return packages.shell(self.folder, packages.paths(self.prefix) .. variables:format(self.display.name) .. script)
end

-- Writes game/, whose window is 128 by 96. `settings` is Lua that changes `t`.
function Love:write(main, settings)
  self.folder:write("game/main.lua", main .. "\nlove.event.quit()")
  local conf = "function love.conf(t) t.window.width, t.window.height, t.modules.audio = 128, 96, false; %s end"
  self.folder:write("game/conf.lua", PRELUDE .. conf:format(settings or ""))
end

function Love:run(main, settings)
  self:write(main, settings)
  return self:shell("timeout 120 love game")
end

-- Copies the installed example to game/, and adds to the ends of its files.
function Love:copy_example(main, conf)
  self:shell("rm -rf game; cp -r prefix/share/mote/love-example game")
  self.folder:write("game/main.lua", self.folder:read("game/main.lua") .. main)
  self.folder:write("game/conf.lua", self.folder:read("game/conf.lua") .. PRELUDE .. conf)
end

function Love:picture(name)
  return mote.image(self.folder:path(name .. ".png"))
end

-- The largest difference in any channel at a pixel.
function Love.difference(one, other, x, y)
  local r, g, b = one:pixel(x, y)
  local other_r, other_g, other_b = other:pixel(x, y)
  return math.max(math.abs(r - other_r), math.abs(g - other_g), math.abs(b - other_b))
end

return Love
