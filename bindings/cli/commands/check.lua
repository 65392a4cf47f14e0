--- `mote check`: loads and compiles each file, and starts it, so that `on_start` and what it spawns are checked too.
local Usage = require("bindings.cli.usage")
local check_mods = require("bindings.cli.check_mods")
local modding = require("bindings.cli.modding")
local mote = require("mote")
local protected = require("runtime.script.hooks.protected")
local show_warnings = require("bindings.cli.warnings")

---@param world mote.World
local function start(world, path)
  (world:preload(path) == "scene" and world.play or world.spawn)(world, path)
end

---@param warned table<string, true>
---@return (mote.Error|string)[]
local function check(call, path, warned)
  local world = mote.world { on_error = function() end }
  local ok, failure = pcall(function()
    modding.load(world, call, path)
    start(world, path)
  end)
  local errors = ok and world:errors() or { failure }
  show_warnings(world, warned)
  world:destroy()
  return errors
end

local function run(call)
  if not (call[1] or call.mods) then Usage.refuse("usage: mote check FILE...") end
  if call.signal and not call.mods then Usage.refuse("--signal needs --mods FOLDER") end
  local shown, warned = {}, {}
  for index = call.mods and 0 or 1, #call do
    for _, failure in ipairs(index == 0 and check_mods(call, warned) or check(call, call[index], warned)) do
      local text = tostring(failure)
      if not shown[text] then io.stderr:write(protected.in_full(failure), "\n") end
      shown[text] = true
    end
  end
  return next(shown) and 1 or 0
end

---@type mote.Command
return {
  summary = "load and compile effects, scenes or mods, and list what is wrong",
  operands = "FILE... [OPTIONS]",
  least = 0,
  most = math.huge,
  options = { modding.MODS, modding.MOUNT, modding.SIGNAL },
  run = run,
}
