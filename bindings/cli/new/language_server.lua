--- The settings that give a folder's scripts completion, help and type errors.
local core = require("runtime.script.native.core")
local vfs = require("runtime.script.loading.vfs")

local language_server = {}

--- From the stock effects, in an installation, in a checkout and in the zip for Windows.
local PLACES = { "/../luals", "/../../bindings/luals", "/../share/mote/luals" }

--- A script's `require` looks beside it first, so one module rightly has several names.
local SETTINGS = [[
{
  "runtime.version": "Lua 5.4",
  "workspace.library": [%s],
  "workspace.checkThirdParty": "Disable",
  "diagnostics.disable": ["different-requires"]
}
]]

local function definitions()
  for _, place in ipairs(core.stock and PLACES or {}) do
    if vfs.stat(core.stock .. place .. "/mote.lua") then return core.real_path(core.stock .. place) end
  end
end

local function json_string(text)
  return '"' .. text:gsub('[%c"\\]', function(character)
    return ("\\u%04x"):format(character:byte())
  end) .. '"'
end

--- Settings that are already there are left as they are.
---@param folder string empty, or with its last slash
---@return mote.NewFile?
---@return string? advice on what is left to do
function language_server.settings(folder)
  local library = definitions()
  if not library then return nil, "The Lua language server is not set up: mote's definitions are not installed." end
  for _, name in ipairs { ".luarc.json", ".luarc.jsonc" } do
    local path = folder .. name
    if (vfs.read(path) or ""):find(json_string(library), 1, true) then return nil end
    if core.real_path(path) then
      return nil, ('For completion, add %s to "workspace.library" in %s.'):format(json_string(library), path)
    end
  end
  return { path = folder .. ".luarc.json", bytes = SETTINGS:format(json_string(library)) }
end

return language_server
