--- `mote.variant`: a new effect, made by changing a copy of what another's script wrote.
local Loader = require("runtime.script.loading.loader")
local TableCursor = require("runtime.effect.schema.table_cursor")
local collections = require("runtime.base.collections")
local definition = require("runtime.effect.definition")
local errors = require("runtime.base.errors")
local locate = require("runtime.syntax.locate")
local nested = require("runtime.effect.schema.nested")
local nested_assets = require("runtime.script.loading.nested_assets")
local patch = require("runtime.effect.patch")
local paths = require("runtime.script.loading.paths")
local portable = require("runtime.script.loading.portable")
local resources = require("runtime.effect.schema.resources")
local types = require("runtime.effect.schema.types")

local variants = {}

local FUNCTION, MOST_NESTED = types.hook {}, 16

--- How a variant is made.
---@class mote.Recipe
---@field source string|mote.Effect a whole path, a mounted effect's name, or a definition
---@field change function
---@field place? mote.Place of the call
---@field maker? mote.VariantMaker for a mod's

--- A mod's variants are made in its own state, and from the files that it may read.
---@class mote.VariantMaker
---@field mod mote.Mod
---@field resolve fun(written: string): string
---@field apply fun(recipe: mote.Recipe, written: table, trusted: table<string, true>): mote.Effect

---@class mote.Effect
---@field recipe? mote.Recipe of a variant that no script's run has made, and that each world makes again for itself
---@field source_scripts? mote.Script[] which keep the texts of its functions

--- How many are being made, in each coroutine.
---@type table<thread, integer>
local depths = setmetatable({}, { __mode = "k" })

--- Shapes, forces and colliders remember which script named their files, and curves hold what they were given. They
--- are shared with the source, like all else that is not listed here.
local COPIED = {}
for class in ("vec2 vec3 vec4 color rotation range choice param"):gmatch("%S+") do
  COPIED["mote." .. class] = true
end

--- The fields that such a table had, and what to say if one of them is set.
---@alias mote.SharedFields table<table, { fields: table, advice: string }>

---@param shared mote.SharedFields
local function note_shared(value, shared)
  local parts, advice = { value }, ("on %s: put a new one in its place"):format(errors.show(value))
  if definition.is_effect(value) then
    parts = { value, value.params, value.effects, value.emitters, table.unpack(value.emitters) }
    advice = "in a nested effect: put a mote.variant of it in its place"
  elseif not (rawget(value, "written") or resources.is_mesh(value)) then
    return
  end
  for _, part in ipairs(parts) do
    shared[part] = { fields = collections.copy(part), advice = advice }
  end
end

---@param shared mote.SharedFields is given each such value
local function deep_copy(value, copies, shared)
  if type(value) ~= "table" then return value end
  if getmetatable(value) and not COPIED[errors.class_of(value) or false] then
    note_shared(value, shared)
    return value
  end
  if copies[value] then return copies[value] end
  local copy = {}
  copies[value] = copy
  for key, part in next, value do
    copy[key] = deep_copy(part, copies, shared)
  end
  copies[value] = nil
  return setmetatable(copy, getmetatable(value))
end

--- Setting a field of one of those would change nothing that plays, or else break the source. Each is put back. Those
--- that start with an underscore are mote's own, such as a mesh's pose.
---@param shared mote.SharedFields
---@param place? mote.Place
local function refuse_changes(shared, place)
  local refusals = {}
  for value, before in pairs(shared) do
    for _, fields in ipairs { collections.copy(value), before.fields } do
      for key in next, fields do
        if not rawequal(rawget(value, key), before.fields[key]) and not tostring(key):find("^_") then
          rawset(value, key, before.fields[key])
          refusals[#refusals + 1] = ("mote.variant: %s cannot be set %s"):format(errors.show(key), before.advice)
        end
      end
    end
  end
  table.sort(refusals)
  if refusals[1] then errors.raise_at(place, refusals[1]) end
end

--- A relative path that the change writes starts from the file that the change is written in.
---@param recipe mote.Recipe
---@param written table
---@return mote.Effect
local function apply(recipe, written)
  local place, defined = recipe.place, debug.getinfo(recipe.change, "S")
  local file = defined.source:match("^@(.*)")
  if file and file ~= (place and place.file) then
    place = { file = file, line = defined.linedefined, on_disk = true }
  end
  local shared = {}
  written = deep_copy(written, {}, shared)
  patch.apply(recipe.change, written)
  refuse_changes(shared, place)
  return definition.effect_at(written, place)
end

---@param recipe mote.Recipe
---@param loader mote.Loader
---@return mote.Script
local function run_source(recipe, loader)
  local world, mod, name = loader.world, recipe.maker and recipe.maker.mod, recipe.source
  ---@cast name string
  local path = nested_assets.resolve(world, name, recipe.place and recipe.place.file, mod ~= nil)
  local owner = world._mods and world._mods:owner_of(path)
  if owner and owner ~= mod then
    errors.raise("mote.variant: this file belongs to the mod %s, which alone can vary it", errors.show(owner.name))
  end
  local script = (owner and owner.loader or world._loader):run_for_variant(path)
  if not definition.is_effect(script.value) then
    errors.raise("mote.variant: %s must return mote.effect { ... }, not %s", path, errors.show(script.value))
  end
  return script
end

--- Call while a script is being run, which then depends on the source's files.
---@param recipe mote.Recipe
---@param loader mote.Loader
---@return mote.Effect
local function make(recipe, loader)
  local thread, source, script = coroutine.running(), recipe.source, nil
  local depth = depths[thread] or 0
  if depth == MOST_NESTED then
    errors.raise("mote.variant: variants nest over %d deep: does an effect contain itself?", MOST_NESTED)
  end
  local _ <close> = setmetatable({}, {
    __close = function()
      depths[thread] = depth
    end,
  })
  depths[thread] = depth + 1
  if type(source) == "string" then
    script = run_source(recipe, loader)
    source = script.value
  elseif source.recipe then
    source = make(source.recipe, loader)
  end
  ---@cast source mote.Effect
  local written, trusted = portable(source, script and script.file.path or source.place and source.place.file)
  local made = (recipe.maker and recipe.maker.apply or apply)(recipe, written, trusted)
  made.source_scripts = { source.source_scripts, script }
  return made
end

--- Makes a variant outside any script's run.
---@param recipe mote.Recipe
---@param loader mote.Loader
---@param versions mote.Versions is given the files that it reads, even if it raises
---@return mote.Effect
function variants.remake(recipe, loader, versions)
  local outer = locate.loading
  local _ <close> = setmetatable({}, {
    __close = function()
      locate.loading = outer
    end,
  })
  locate.loading = {}
  return loader:run_as_script(versions, make, recipe, loader)
end

---@param source any
---@param change any
---@param spare mote.Loader for a call that is made while no script is being run
---@param maker? mote.VariantMaker
---@return mote.Effect
function variants.new(source, change, spare, maker)
  local cursor = TableCursor.new("mote.variant")
  cursor.name = "the source"
  source = nested.SOURCE({}):check(source, cursor)
  if type(source) == "string" and not nested.is_mounted(source) then
    source = paths.whole(maker and maker.resolve(source) or paths.find(source))
  end
  change = types.argument("mote.variant", "the second argument", FUNCTION, change)
  local recipe, loader =
    { source = source, change = change, place = errors.callers(1)[1], maker = maker }, Loader.active()
  local made = loader and make(recipe, loader) or variants.remake(recipe, spare, {})
  made.recipe = not loader and recipe or nil
  Loader.note_made("effects", made)
  return made
end

return variants
