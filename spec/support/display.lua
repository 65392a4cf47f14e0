-- An X server of a spec's own, the programs on it, and what its screen shows.
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local Display = {}
Display.__index = Display

local PATIENCE_SECONDS = 60

function Display.is_installed()
  local pipe <close> = assert(io.popen("command -v Xvfb"))
  return pipe:read("l") ~= nil
end

-- Gives the first true result of `look()`.
function Display.wait_for(what, look, seconds)
  local deadline = os.time() + (seconds or PATIENCE_SECONDS)
  repeat
    local found = look()
    if found then return found end
    os.execute("sleep 0.02")
  until os.time() > deadline
  error("gave up waiting for " .. what, 2)
end

local function start(self, command)
  local pipe = assert(io.popen("echo $$; " .. command))
  table.insert(self.processes, 1, { id = assert(pipe:read("l")), pipe = pipe })
  return pipe
end

Display.start = start

-- Its screen is just the size of the window, which then fills it.
function Display.open(width, height)
  local self = setmetatable({ folder = scratch.folder(), width = width, height = height, processes = {} }, Display)
  local server =
    "unset LD_PRELOAD; exec Xvfb -displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 %dx%dx24 -fbdir %s 2>%s"
  local root, log = scratch.quote(self.folder.root), scratch.quote(self.folder:path("server.log"))
  local number = start(self, server:format(width, height, root, log)):read("l")
  self.name = ":" .. (number or error("Xvfb did not start: " .. self.folder:read("server.log")))
  return self
end

function Display:variables()
  return { DISPLAY = self.name }
end

-- Starts `mote run FILE`, whose messages go to `run.log` in the folder.
function Display:run(folder, file)
  local words = { "run", file, "--size", self.width .. "x" .. self.height }
  start(self, program.command(folder, words, self:variables()) .. " 2>run.log")
end

-- Starts `mote edit FILE`, whose messages go to `edit.log` in the folder.
function Display:edit(folder, file, variables)
  local words = { "edit", file, "--size", self.width .. "x" .. self.height, "--bloom", "0" }
  variables.DISPLAY = self.name
  start(self, program.command(folder, words, variables) .. " 2>edit.log")
end

-- Waits for the newest program to end by itself, and gives its exit status.
function Display:await_end()
  local id = self.processes[1].id
  Display.wait_for("the program to end", function()
    return not self:is_running(id)
  end)
  return select(3, table.remove(self.processes, 1).pipe:close())
end

-- One that has ended stays in the table of processes until its pipe is closed.
function Display:is_running(id)
  local file <close> = io.open("/proc/" .. (id or self.processes[1].id) .. "/stat")
  return file ~= nil and not file:read("a"):find("%) Z ")
end

-- Ends the newest program as a desktop's log-out would, and gives its exit status.
function Display:stop()
  local process = table.remove(self.processes, 1)
  os.execute("kill " .. process.id)
  return select(3, process.pipe:close())
end

function Display:close()
  while self.processes[1] do
    self:stop()
  end
end

-- Calls `visit(x, y, r, g, b)` for every other pixel of every other row. The file is an XWD of 32-bit pixels.
function Display:scan(visit)
  local bytes = self.folder:read("Xvfb_screen0")
  local function word(index)
    return (string.unpack(">I4", bytes, 4 * index + 1))
  end
  local first, stride, format = word(0) + 12 * word(19) + 1, word(12), word(7) == 0 and "<I4" or ">I4"
  for y = 0, self.height - 1, 2 do
    for x = 0, self.width - 1, 2 do
      local pixel = string.unpack(format, bytes, first + y * stride + 4 * x)
      visit(x, y, pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255)
    end
  end
end

return Display
