--- `mote check`: loads and compiles each file, and starts it, so that `on_start` and what it spawns are checked too.
local mote = require("mote")

---@return (mote.Error|string)[]
local function check(path)
  local world = mote.world { on_error = function() end }
  local ok, failure = pcall(function()
    local start = world:preload(path) == "scene" and world.play or world.spawn
    start(world, path)
  end)
  local failures = ok and world:errors() or { failure }
  world:destroy()
  return failures
end

local function run(call)
  local status = 0
  for _, path in ipairs(call) do
    for _, failure in ipairs(check(path)) do
      io.stderr:write(tostring(failure), "\n")
      status = 1
    end
  end
  return status
end

---@type mote.Command
return {
  summary = "load and compile effects or scenes, and list what is wrong",
  operands = "FILE...",
  least = 1,
  most = math.huge,
  options = {},
  run = run,
}
