--- `mote check`: loads and compiles each file, and starts it, so that `on_start` and what it spawns are checked too.
local Usage = require("bindings.cli.usage")
local modding = require("bindings.cli.modding")
local mote = require("mote")
local show_warnings = require("bindings.cli.warnings")
local vfs = require("runtime.script.loading.vfs")

---@param world mote.World
local function start(world, path)
  (world:preload(path) == "scene" and world.play or world.spawn)(world, path)
end

--- Every file in each mod's effects/.
---@param world mote.World
---@param failures string[]
local function check_mods(world, failures)
  for _, mod in ipairs(world._mods.mods) do
    local names = vfs.list(mod.folder .. "/effects") or {}
    table.sort(names)
    for _, name in ipairs(names) do
      if mod.is_on and name:find("%.lua$") then
        local ok, failure = pcall(start, world, mod.name .. ":" .. name)
        failures[#failures + 1] = not ok and failure or nil
      end
    end
  end
end

---@param path? string with none, it checks the mods
---@param warned table<string, true>
---@return (mote.Error|string)[]
local function check(call, path, warned)
  local world, failures = mote.world { on_error = function() end }, {}
  local ok, failure = pcall(function()
    modding.load(world, call, path or call[1])
    if path then return start(world, path) end
    check_mods(world, failures)
  end)
  local errors = ok and world:errors() or { failure }
  show_warnings(world, warned)
  world:destroy()
  return table.move(failures, 1, #failures, #errors + 1, errors)
end

local function run(call)
  if not (call[1] or call.mods) then Usage.refuse("usage: mote check FILE...") end
  local shown, warned = {}, {}
  for index = call.mods and 0 or 1, #call do
    for _, failure in ipairs(check(call, call[index], warned)) do
      local text = tostring(failure)
      if not shown[text] then io.stderr:write(text, "\n") end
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
  options = { modding.MODS, modding.MOUNT },
  run = run,
}
