--- Runs a world's scripts and the modules that they require, and notes which files each was made from.
local Files = require("runtime.script.loading.files")
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local lexer = require("runtime.syntax.lexer")
local locate = require("runtime.syntax.locate")
local parser = require("runtime.syntax.parser")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local slices = require("runtime.base.slices")
local sources = require("runtime.syntax.source")
local vfs = require("runtime.script.loading.vfs")

local LARGEST_SCRIPT = parser.LARGEST_TEXT

--- A script that has run for this long pauses no more, so that the watchdog can end an endless one.
local SLICED_SECONDS = 1

local keep_for_good = sources.keeper()

--- Lua shows only such a character's first byte, and an editor may show nothing at all.
local NOT_ASCII = ": code must be plain ASCII (look for a no-break space, a curly quote, a long dash or an accent)"

local IMPORTED = { pex = true, plist = true, wfx = true }

--- One run of one file.
---@class mote.Script
---@field file mote.File
---@field root string the path of the effect or scene that first needed it
---@field versions mote.Versions of itself, and of files that it looked for
---@field modules table<string, mote.Script> by the name that it required them under
---@field source? string its text, once it has begun to run
---@field keep mote.SourceKeeper of its text
---@field load function its own, which keeps the texts that it is given
---@field value any what it returned
---@field effects mote.Effect[] those that it made as it ran, in order
---@field fields mote.Grid[] the same
---@field meshes mote.Mesh[] the same, of those that are skinned
---@field environment? table its globals
---@field finder? function in place of those, for a mod's: what its state knows it by
---@field running? boolean
---@field wanted_by? mote.Script while it runs as the source of a variant in that one
---@field variants? integer how many sources it has run

---@class mote.Loader
---@field print? function for its scripts, in place of the global one
---@field world mote.World
---@field protected files mote.Files
---@field private mote mote
---@field private modules table<mote.File, mote.Script> shared by all that require them, while they are current
local Loader = {}
Loader.__index = Loader

---@param files mote.Files
---@param mote mote what its scripts get from `require "mote"`
---@param world? mote.World whose mounts and mods its variants go by
---@return mote.Loader
function Loader.new(files, mote, world)
  local self = setmetatable({ files = files, mote = mote, modules = setmetatable({}, { __mode = "v" }) }, Loader)
  local no_world = { _mounts = { mote = core.stock }, _loader = self }
  self.world = world or no_world
  return self
end

--- Every file that a script was made from.
---@param script mote.Script
---@param into? mote.Versions
---@param seen? table
---@return mote.Versions
function Loader.versions(script, into, seen)
  into, seen = into or {}, seen or {}
  if seen[script] then return into end
  seen[script] = true
  for file, version in pairs(script.versions) do
    into[file] = math.min(version, into[file] or version)
  end
  for _, module in pairs(script.modules) do
    Loader.versions(module, into, seen)
  end
  return into
end

--- A script and all the modules that it requires, each after those that it requires itself.
---@param script mote.Script
---@param into? mote.Script[]
---@param seen? table
---@return mote.Script[]
function Loader.with_modules(script, into, seen)
  into, seen = into or {}, seen or {}
  if seen[script] then return into end
  seen[script] = true
  for _, name in ipairs(collections.sorted_keys(script.modules)) do
    Loader.with_modules(script.modules[name], into, seen)
  end
  into[#into + 1] = script
  return into
end

--- The innermost script that is being run, and its loader.
---@type { script: mote.Script, files: mote.Files, loader: mote.Loader }?
local running

--- The loader that is running a script, if one is.
---@return mote.Loader?
function Loader.active()
  return running and running.loader
end

--- Lists an effect, a field or a mesh with the script that is being run, if one is.
---@param list "effects"|"fields"|"meshes"
---@param made any
---@return mote.Script?
function Loader.note_made(list, made)
  if running then table.insert(running.script[list], made) end
  return running and running.script
end

--- A file as it is now. If a script is being run, a change to the file will run it again.
---@param path string
---@return mote.File
function Loader.depend_on(path)
  local file = (running and running.files or Files.new()):get(path)
  if running then running.script.versions[file] = running.script.versions[file] or file.version end
  return file
end

--- A script's text, however it was saved. It raises a mote.Error if there is none.
---@param path string
---@param content? string
---@param reason? string
---@return string
function Loader.source(path, content, reason)
  if not content then error(protected.error(path, 0, "cannot be read: " .. tostring(reason))) end
  if #content > LARGEST_SCRIPT then
    error(protected.error(path, 0, ("is over the limit of %d MB for a script"):format(LARGEST_SCRIPT >> 20)))
  end
  local text, why = core.decode_text(content)
  return lexer.strip_shebang(text or error(protected.error(path, 0, "cannot be read: " .. why)))
end

---@param path string
---@param message string? as `load` gave it
---@return mote.Error
function Loader.syntax_error(path, message)
  if IMPORTED[path:lower():match("%.(%l+)$")] then
    return protected.error(path, 0, "is not Lua: `mote import` makes an effect of it")
  end
  local line, rest = tostring(message):match(":(%d+): (.*)$")
  rest = rest or tostring(message)
  if rest:find("near '<\\%d%d%d>'$") then rest = rest .. NOT_ASCII end
  return protected.error(path, math.tointeger(tonumber(line or 0)) or 0, rest)
end

--- It raises a mote.Error if the text is not Lua.
---@param path string
---@param source string
---@param environment table
---@param keep? mote.SourceKeeper with none, the compiler can find the text for as long as the program runs
---@return function
function Loader.compile(path, source, environment, keep)
  keep = keep or keep_for_good
  protected.script_names[path] = true
  local chunk, message = load(source, "@" .. path, "t", environment)
  if not chunk then error(Loader.syntax_error(path, message)) end
  keep(chunk, source)
  return chunk
end

--- Makes a script's `load`. Lua drops the text of a chunk that is given a name, and the compiler may need it, so this
--- one keeps it for as long as it lives itself.
---@return function
local function remembering_load()
  local keep = sources.keeper()
  return function(input, ...)
    local pieces, is_reader = {}, type(input) == "function"
    local function read_piece()
      local piece = input()
      pieces[#pieces + 1] = piece
      return piece
    end
    local ok, chunk, message = pcall(load, is_reader and read_piece or input, ...)
    if not ok then errors.raise("%s", chunk) end
    if not chunk then return nil, message end
    local text = is_reader and table.concat(pieces) or input
    if text:find("function", 1, true) then keep(chunk, text) end
    return chunk
  end
end

---@param file mote.File
---@param root string
---@return mote.Script
local function new_script(file, root)
  return {
    file = file,
    root = root,
    versions = { [file] = file.version },
    modules = {},
    effects = {},
    fields = {},
    meshes = {},
    keep = sources.keeper(),
    load = remembering_load(),
  }
end

--- A script's globals are its own, so that effects cannot disturb each other or the game.
---@protected
---@param script mote.Script
---@param source string
---@return function
function Loader:chunk(script, source)
  script.environment = setmetatable({
    require = function(name)
      return self:require(script, name)
    end,
    load = script.load,
    print = self.print,
    xpcall = protected.xpcall,
  }, { __index = _G })
  return Loader.compile(script.file.path, source, script.environment, script.keep)
end

---@protected
---@param script mote.Script
function Loader:run(script, ...)
  local path = script.file.path
  local source = Loader.source(path, script.file.content, script.file.reason)
  local chunk, outer = self:chunk(script, source), running
  locate.loading[path], script.source = source, source
  local _ <close> = setmetatable({}, {
    __close = function()
      script.running, running = nil, outer
    end,
  })
  script.running, running = true, { script = script, files = self.files, loader = self }
  script.value = chunk(...)
end

--- Runs a file afresh, as the source of a variant that the running script is making. It raises if that fails. Like a
--- module, the source is then a part of that script, unless the two are in different Lua states.
---@param path string
---@return mote.Script
function Loader:run_for_variant(path)
  local script, outer, loading = new_script(self.files:get(path), path), assert(running), locate.loading
  local asker = outer.script
  script.wanted_by = asker
  while asker do
    if asker.file == script.file then errors.raise("mote.variant: %s would be a variant of itself", path) end
    asker = asker.wanted_by
  end
  local _ <close> = setmetatable({}, {
    __close = function()
      Loader.versions(script, outer.script.versions)
      locate.loading, script.wanted_by = loading, nil
    end,
  })
  locate.loading = {}
  if not script.file.content then errors.raise("mote.variant: %s cannot be read: %s", path, script.file.reason) end
  self:run_to_value(script)
  outer.script.variants = (outer.script.variants or 0) + 1
  if outer.loader == self then outer.script.modules["the source of variant " .. outer.script.variants] = script end
  return script
end

---@protected
---@param script mote.Script
function Loader:run_to_value(script)
  self:run(script)
end

--- Calls `f(...)` as if a script were being run, and gives its first result.
---@param versions mote.Versions is given the files that it has read
---@param f function
---@return any
function Loader:run_as_script(versions, f, ...)
  local outer, script = running, { versions = versions, modules = {}, effects = {}, fields = {}, meshes = {} }
  local _ <close> = setmetatable({}, {
    __close = function()
      running = outer
    end,
  })
  running = { script = script, files = self.files, loader = self }
  return (f(...))
end

---@protected
---@return mote.File?
function Loader:find_module(script, name)
  local relative, missing = name:find("[/\\]") and name or name:gsub("%.", "/"), {}
  for _, beside in ipairs { script.file.path, script.root } do
    for _, suffix in ipairs { ".lua", "/init.lua" } do
      local file = self.files:get(paths.beside(beside, relative .. suffix))
      if file.content then return file end
      missing[#missing + 1] = file
    end
  end
  if package.loaded[name] ~= nil or package.preload[name] then return nil end
  local installed = vfs.find_module(name)
  if installed then return self.files:get(paths.tidy(installed)) end
  if vfs.has_c_module(name) then return nil end
  for _, file in ipairs(missing) do
    script.versions[file] = file.version
  end
  local format = "module %s not found: there is no %s%s, and none is installed"
  errors.raise(format, errors.show(name), missing[1].path, missing[1].hint or "")
end

local function is_current(self, module)
  local versions = Loader.versions(module)
  for file in pairs(versions) do
    self.files:refresh(file)
  end
  return module.value ~= nil and #Files.changed(versions) == 0
end

--- A module that is not run again may still have named a file, whose path starts from that module's folder.
---@param module mote.Script
local function add_to_loading(module)
  if locate.loading[module.file.path] then return end
  locate.loading[module.file.path] = module.source
  for _, required in pairs(module.modules) do
    add_to_loading(required)
  end
end

---@param script mote.Script
---@param name string
---@return any
function Loader:require(script, name)
  if name == "mote" then return self.mote end
  if type(name) ~= "string" then errors.raise("require needs a module's name, not %s", errors.show(name)) end
  local module = script.modules[name]
  if module and module.value ~= nil then return module.value end
  local file = self:find_module(script, name)
  if not file then return (_G.require(name)) end

  module = self.modules[file]
  if module and module.running or file == script.file then
    errors.raise("module %s requires itself, through this file", errors.show(name))
  end
  local is_fresh = not (module and is_current(self, module))
  if is_fresh then module = new_script(file, script.root) end
  self.modules[file], script.modules[name] = module, module
  if is_fresh then
    self:run(module, name, file.path)
    if module.value == nil then module.value = true end
  elseif running then
    add_to_loading(module)
  end
  return module.value
end

--- As `protected.call(self.run, self, script)`, in a load that may pause. The script has a coroutine of its own, since
--- nothing can yield through the watchdog. It never pauses in a module, which another script may need meanwhile.
---@private
---@param script mote.Script
function Loader:run_in_slices(script)
  local ok, result
  local thread = coroutine.create(function()
    ok, result = protected.try(self.run, self, script)
  end)
  local inner, loading, spent = running, {}, 0
  while true do
    local outer, outer_loading, is_time_up, start = running, locate.loading, slices.timer(), core.clock()
    local is_sound, failure = protected.call(function()
      running, locate.loading = inner, loading
      core.guard_thread(thread)
      slices.resume(thread, is_time_up and spent < SLICED_SECONDS and function()
        return running ~= nil and running.script == script and is_time_up()
      end or nil)
    end)
    inner, running, locate.loading, spent = running, outer, outer_loading, spent + core.clock() - start
    if not is_sound then return false, failure end
    if coroutine.status(thread) == "dead" then return ok, result end
    slices.pause(true)
  end
end

--- Runs a file as it is now. Even a run that fails says which files it read.
---@param path string
---@return mote.Script
---@return mote.Error?
function Loader:load(path)
  local script = new_script(self.files:get(path), path)
  local ok, result
  if slices.timer() then
    ok, result = self:run_in_slices(script)
  else
    local outer = locate.loading
    locate.loading = {}
    ok, result = protected.call(self.run, self, script)
    locate.loading = outer
  end
  return script, not ok and result or nil
end

return Loader
