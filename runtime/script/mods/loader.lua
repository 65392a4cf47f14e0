--- Runs a mod's scripts, in its own state. A module's value stays there, and is held here as a function that gives it.
local Account = require("runtime.script.mods.account")
local Bridge = require("runtime.script.mods.sandbox.bridge")
local Loader = require("runtime.script.loading.loader")
local errors = require("runtime.base.errors")
local folder = require("runtime.script.mods.sandbox.folder")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local slices = require("runtime.base.slices")

--- LONGEST_STRING in sandbox.h.
local LARGEST_SCRIPT = 1 << 20

---@class mote.ModLoader: mote.Loader
---@field latest table<string, mote.Script> the last run of each file that has succeeded, by its identity
---@field private mod mote.Mod
---@field private bridge mote.Bridge
local ModLoader = setmetatable({}, Loader)
ModLoader.__index = ModLoader

---@param mod mote.Mod
---@return mote.ModLoader
function ModLoader.new(mod)
  local self = setmetatable(Loader.new(mod.world._files, mod.world._module, mod.world), ModLoader) --[[@as mote.ModLoader]]
  self.mod, self.bridge, self.latest = mod, mod.bridge, {}
  return self
end

--- A mod.lua that is being opened goes on in later frames, if it is slow.
---@private
function ModLoader:run_text(source, path, ...)
  local bridge = self.bridge
  if path ~= self.mod.path or self.mod.is_on or not slices.timer() then
    return bridge:call(bridge.services.run, source, path, ...)
  end
  local step = bridge:in_slices(bridge.services.run, source, path, ...)
  while true do
    local has_ended, value, syntax_error = step()
    if has_ended then return value, syntax_error end
    -- `slices.pause` gives up after a while, but the mod's own budget ends an endless script.
    coroutine.yield()
  end
end

---@protected
---@param script mote.Script
---@param source string
---@return function
function ModLoader:chunk(script, source)
  local path = script.file.path
  if not folder.inside(self.mod, path) then
    error(protected.error(path, 0, "is a link that leaves its mod's folder"))
  end
  if #source > LARGEST_SCRIPT then error(protected.error(path, 0, "is over the limit of 1 MB for a mod's script")) end
  local function find(_, name)
    return name ~= "mote" and self:require(script, name) or nil
  end
  Bridge.handlers[find], protected.script_names[path], script.finder = find, true, find
  script.keep("@" .. path, source)
  return function(...)
    local value, syntax_error = self:run_text(source, path, find, ...)
    return value or error(Loader.syntax_error(path, syntax_error))
  end
end

---@protected
---@param script mote.Script
---@param name string
---@return mote.File
function ModLoader:find_module(script, name)
  folder.check_length(name)
  local relative = name:find("[/\\]") and name or name:gsub("%.", "/")
  for _, beside in ipairs { script.file.path, script.root, self.mod.path } do
    for _, suffix in ipairs { ".lua", "/init.lua" } do
      local path = not name:find("%c") and folder.inside(self.mod, paths.beside(beside, relative .. suffix))
      local file = path and self.files:get(path)
      if file and file.content then return file end
      if file then
        script.versions[file] = file.version
        self.mod.ownership:note_file(file.path)
      end
    end
  end
  return errors.raise("module %s not found: a mod can require only what is in its own folder", errors.show(name))
end

---@protected
---@param script mote.Script
function ModLoader:run_to_value(script)
  self:run(script)
  script.value = self.bridge:call(script.value)
end

--- On an allowance of time of its own.
---@param path string
---@return mote.Script
---@return mote.Error?
function ModLoader:load(path)
  local account = Account.for_load(self.mod.budget.load_time)
  account.may_retry = self.mod.is_on and path == self.mod.path
  return self.bridge:on_account(account, function()
    local script, failure = Loader.load(self, path)
    if failure then return script, self.mod.failure or failure end
    local ok, value = self.bridge:try(script.value)
    script.value = ok and value or nil
    if script.value ~= nil then self.latest[paths.identity(path)] = script end
    return script, not ok and value or nil
  end)
end

return ModLoader
