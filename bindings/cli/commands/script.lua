--- `mote script`: a plain Lua program, as `lua` would run it.
local Loader = require("runtime.script.loading.loader")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local vfs = require("runtime.script.loading.vfs")

local function run(call, host)
  local path = call[1]
  local chunk = Loader.compile(path, Loader.source(path, vfs.read(path)), _G)
  _G.arg = table.move(call, 1, #call, 0, { [-2] = host.program, [-1] = "script" })

  -- A folder's name may hold the characters that mean something in package.path, so this searches by hand.
  table.insert(package.searchers, 2, function(name)
    for _, suffix in ipairs { ".lua", "/init.lua" } do
      local module = paths.split(path) .. name:gsub("%.", "/") .. suffix
      local content = vfs.read(module)
      if content then return Loader.compile(module, Loader.source(module, content), _G), module end
    end
  end)

  local ok, failure = xpcall(chunk, protected.describe, table.unpack(call, 2))
  if not ok then error(failure) end
  return 0
end

---@type mote.Command
return {
  summary = 'run a Lua program, with `require "mote"` at hand',
  operands = "FILE [ARGUMENT...]",
  least = 1,
  most = math.huge,
  verbatim = true,
  options = {},
  run = run,
}
