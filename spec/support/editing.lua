-- `mote edit` on an X server of its own, driven by real mouse and key events. It says where its widgets are, and each
-- step waits until the editor has taken it.
local Display = require("spec.support.display")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local Editing = {}
Editing.__index = Editing

-- What this machine or this build lacks, if anything.
function Editing.lacks()
  if not Display.is_installed() or not os.execute("command -v xdotool >/dev/null") then return "Xvfb and xdotool" end
  return program.run(scratch.folder(), { "edit", "none.lua" }).err:match("built without the editor") and "the editor"
end

function Editing.open(folder, file, width, height)
  local self = setmetatable({ folder = folder, display = Display.open(width or 1000, height or 700) }, Editing)
  self.display:edit(folder, file, { MOTE_EDITOR_LANDMARKS = folder:path("landmarks") })
  return self
end

-- A signal only makes the editor ask about unsaved work, so this does not give it the chance.
function Editing:close()
  if self.display.processes[2] then os.execute("kill -KILL " .. self.display.processes[1].id) end
  self.display:close()
end

-- The numbers of each landmark in the latest frame.
function Editing:look()
  assert(
    self.display:is_running(),
    "the editor has ended: " .. (io.open(self.folder:path("edit.log")) and self.folder:read("edit.log") or "")
  )
  local file <close>, seen = io.open(self.folder:path("landmarks")), {}
  for name, numbers in (file and file:read("a") or ""):gmatch("([^\t\n]*)\t([^\n]*)") do
    seen[name] = {}
    for number in numbers:gmatch("%S+") do
      table.insert(seen[name], tonumber(number))
    end
  end
  return seen
end

function Editing:wait_for(what, wanted)
  return Display.wait_for(what, function()
    local seen = self:look()
    return seen.frame and wanted(seen)
  end)
end

function Editing:find(name)
  return self:wait_for(name, function(seen)
    return seen[name]
  end)
end

-- A popup takes a frame to open, and another to find its size.
function Editing:settle()
  local frame = self:find("frame")[1]
  self:wait_for("more frames", function(seen)
    return seen.frame[1] >= frame + 2
  end)
end

function Editing:xdotool(words)
  assert(os.execute(("env -u LD_PRELOAD DISPLAY=%s xdotool %s"):format(self.display.name, words)))
end

-- Sends something that makes this many presses and releases.
function Editing:send(words, presses)
  local taken = self:find("frame")[2]
  self:xdotool(words)
  self:wait_for(words, function(seen)
    return seen.frame[2] >= taken + presses
  end)
  self:settle()
end

function Editing:move(x, y)
  x, y = math.floor(x), math.floor(y)
  self:xdotool(("mousemove %d %d"):format(x, y))
  self:wait_for("the mouse", function(seen)
    return seen.mouse[1] == x and seen.mouse[2] == y
  end)
end

-- To a point of a widget, as shares of its width and height.
function Editing:point_at(name, across, down)
  self:find(name)
  self:settle()
  local box = self:find(name)
  local x, y = box[1] + (box[3] - box[1]) * (across or 0.5), box[2] + (box[4] - box[2]) * (down or 0.5)
  self:move(x, y)
  return x, y
end

function Editing:click(name, across, down)
  self:point_at(name, across, down)
  self:send("click 1", 2)
end

-- `midway` is called while the button is still down.
function Editing:drag(name, dx, dy, midway)
  local x, y = self:point_at(name)
  self:send("mousedown 1", 1)
  for step = 1, 3 do
    self:move(x + dx * step / 3, y + dy * step / 3)
  end
  if midway then midway() end
  self:send("mouseup 1", 1)
end

-- Such as "ctrl+s".
function Editing:press(keys)
  self:send("key " .. keys, 2 * (1 + select(2, keys:gsub("%+", ""))))
end

-- Clicks what ends the editor, and gives its exit status.
function Editing:leave_by(name)
  self:point_at(name)
  self:xdotool("click 1")
  return self.display:await_end()
end

return Editing
