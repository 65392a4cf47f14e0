--- The files that make up a copy of an effect or a scene: its script, and the modules, nested effects, textures and meshes that
--- it needs.
local Asset = require("runtime.script.loading.asset")
local Files = require("runtime.script.loading.files")
local Loader = require("runtime.script.loading.loader")
local core = require("runtime.script.native.core")
local definition = require("runtime.effect.definition")
local layout = require("bindings.editor.document.layout")
local lexer = require("runtime.syntax.lexer")
local mote = require("mote")
local nested = require("runtime.effect.schema.nested")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

---@alias mote.NewFile { path: string, bytes: string }

---@class mote.Copy
---@field source string the first script's whole path
---@field places table<string, string> where each file goes, from the copy's folder, by its identity
---@field queue string[] their whole paths

--- A file keeps its place beside the script. One from outside the script's folder is brought within it.
---@param copy mote.Copy
---@return string place
---@return boolean is_outside
local function need(copy, path)
  local identity, root = paths.identity(path), paths.split(copy.source)
  local shared, place = root, paths.within(root, path)
  while not place do
    -- A file on another drive shares no folder with the script.
    shared = paths.parts(shared) ~= shared and paths.split(shared:sub(1, -2)) or paths.parts(paths.whole(path))
    place = paths.within(shared, path)
  end
  if not copy.places[identity] then
    copy.places[identity], copy.queue[#copy.queue + 1] = place, paths.whole(path)
  end
  return copy.places[identity], shared ~= root
end

local function named_file(script, text)
  local is_relative = not paths.is_absolute(paths.beside(nil, text))
  local path = is_relative and not text:find("%c") and text:find("%.%w+$") and paths.beside(script, text)
  return path and vfs.stat(path) and path or nil
end

local function need_module(copy, script, name)
  local relative = name:find("[/\\]") and name or name:gsub("%.", "/")
  for _, beside in ipairs { script, copy.source } do
    local path = named_file(beside, relative .. ".lua") or named_file(beside, relative .. "/init.lua")
    if path then return need(copy, path) end
  end
end

--- Needs what a string names: a file, or else the start of a path, as in `"art/" .. name` or `"art/%s.obj"`. From
--- such a folder it takes the files whose names the script mentions.
---@return string? target the string as it would be written in the copy's folder
---@return boolean? is_outside
local function need_named(copy, script, text, written)
  local path = named_file(script, written)
  if path then return need(copy, path) end
  local folder, rest = written:match("^([^/%c%%][^%c%%]*/)([^/]*)$")
  if not folder or paths.is_absolute(folder) or rest ~= "" and not rest:find("%s", 1, true) then return nil end
  local target, is_outside
  for _, name in ipairs(vfs.list(paths.beside(script, folder)) or {}) do
    path = text:find(name:match("^[^.]*"), 1, true) and named_file(script, folder .. name)
    if path then
      target, is_outside = need(copy, path)
    end
  end
  return target and target:gsub("[^/]*$", "") .. rest, is_outside
end

--- Notes each file that a script names, and gives the script with the paths of those that move put right.
---@param copy mote.Copy
local function relinked(copy, script, bytes)
  local text, encoding = core.decode_text(bytes)
  if not text then return bytes end
  local scanner, splices, place, is_outside = lexer.scanner(text), {}, need(copy, script)
  local after_require = false
  repeat
    lexer.advance(scanner)
    if scanner.kind == "string" and after_require then
      need_module(copy, script, scanner.value)
    elseif scanner.kind == "string" then
      local target, moves = need_named(copy, script, text, scanner.value)
      if target and (moves or is_outside) then
        local link = place:gsub("[^/]+", ".."):sub(1, -3) .. target
        splices[#splices + 1] = { from = scanner.from, to = scanner.to, text = ("%q"):format(link) }
      end
    end
    after_require = scanner.kind == "name" and scanner.value == "require" or after_require and scanner.kind == "("
  until scanner.kind == "<eof>"
  return splices[1] and core.encode_text(layout.apply(text, splices), encoding) or bytes
end

--- Finds the paths that a script puts together as it runs. It passes over effects, which are looked at by themselves.
local function need_values(copy, script, value, seen)
  local path = type(value) == "string" and named_file(script, value)
  if path then need(copy, path) end
  if type(value) ~= "table" or seen[value] or definition.is_effect(value) then return end
  seen[value] = true
  for _, part in next, value do
    need_values(copy, script, part, seen)
  end
end

--- Runs a script, and needs all that it has read or named. So too for the files of its nested effects. It raises if one
--- does not load.
---@param copy mote.Copy
---@param loader mote.Loader
---@param loaded table<string, true> by their identities
---@return mote.Script
local function need_script(copy, loader, path, loaded)
  local script, failure = loader:load(path)
  if failure then error(failure) end
  loaded[paths.identity(path)] = true
  for file in pairs(Loader.versions(script)) do
    if file.content and paths.within(paths.split(copy.source), file.path) then need(copy, file.path) end
  end
  for _, each in ipairs(Loader.with_modules(script)) do
    for _, effect in ipairs(each.effects) do
      need_values(copy, each.file.path, effect.source, {})
      for _, entry in ipairs(effect.effects) do
        local named = entry.effect
        local inner = type(named) == "string"
          and not nested.is_mounted(named)
          and named_file(entry.script or path, named)
        if inner and not loaded[paths.identity(inner)] then need_script(copy, loader, inner, loaded) end
      end
    end
  end
  return script
end

--- It raises if the source does not load.
---@param source string
---@param destination string
---@return mote.NewFile[]
---@return "effect"|"scene"|nil
return function(source, destination)
  local whole, folder, name = paths.whole(source), paths.split(destination)
  local copy = { source = whole, places = { [paths.identity(source)] = name }, queue = { whole } }
  local script = need_script(copy, Loader.new(Files.new(), mote), source, {})

  local files = {}
  for index, path in ipairs(copy.queue) do
    local place = copy.places[paths.identity(path)]
    if index > 1 and paths.fold(place) == paths.fold(name) then
      error(("the effect needs a file called %s, so give the copy another name"):format(name), 0)
    end
    local bytes, reason = vfs.read(path)
    if not bytes then error(("%s: cannot be read: %s"):format(path, reason), 0) end
    local linked = (index == 1 or path:find("%.lua$")) and lexer.attempt(relinked, copy, path, bytes)
    files[index] = { path = folder .. place, bytes = linked or bytes }
  end
  return files, Asset.kind_of(script.value)
end
