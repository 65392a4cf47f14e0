--- Lets a mod read and call what runtime/api allows it on the game's objects. A mod may change what it made, and the
--- instances of effects that it added or edited. It may only look at the rest.
local Bridge = require("runtime.script.mods.sandbox.bridge")
local arithmetic = require("runtime.effect.schema.arithmetic")
local calls = require("runtime.script.mods.sandbox.calls")
local classes = require("runtime.api.classes")
local collections = require("runtime.base.collections")
local constructors = require("runtime.script.mods.sandbox.constructors")
local errors = require("runtime.base.errors")
local source_text = require("runtime.effect.schema.source_text")

local access = {}

access.NOT_OWN = "is not the mod's, so the mod can only look at it"

--- Roughly, for each number, range or key of a value.
local BYTES_PER_PART = 128

--- What a patch may read of the values in an effect's definition.
local VALUE_FIELDS = {
  ["mote.range"] = { from = true, to = true },
  ["mote.choice"] = { options = true },
  ["mote.shape"] = { kind = true },
  ["mote.force"] = { kind = true },
  ["mote.collider"] = { kind = true },
}

--- An event's metatable is locked, and gives its name.
---@return any
local function class_of(object)
  return type(object) == "userdata" and getmetatable(object) or errors.class_of(object)
end

---@param mod mote.Mod
local function may_change(mod, object)
  if class_of(object) == "mote.mesh" then return object.bone_count == 0 or object._maker == mod.name end
  local fx = class_of(object) == "mote.emitter" and object._instance or object
  if fx == mod.handle or mod.ownership.made[fx] then return true end
  local edited = class_of(fx) == "mote.instance" and fx._behaviour.asset.current.edited
  return edited and edited.mods[mod] or fx._link and may_change(mod, fx._link.owner)
end

local function offered(f)
  Bridge.handlers[f] = f
  return f
end

local function new_method(class, name, changes)
  local special = calls[class] and calls[class][name]
  return offered(function(mod, object, ...)
    if class_of(object) ~= class then
      errors.raise("call %s with a colon, as in %s:%s(...)", name, class:match("%a+$"), name)
    end
    if object._is_departed then return object[name](object, ...) end
    if changes and not may_change(mod, object) then
      errors.raise("%s: this %s %s", name, class:match("%a+$"), access.NOT_OWN)
    end
    if special then return special(mod, object, ...) end
    return object[name](object, ...)
  end)
end

--- By class and key: true for a field, or else a method.
local members = collections.copy(VALUE_FIELDS)
for _, class in ipairs(classes) do
  local allowed = {}
  for _, property in ipairs(class.properties or {}) do
    allowed[property.name] = property.mods
  end
  for _, method in ipairs(class.methods or {}) do
    allowed[method.name] = method.mods and new_method(class.name, method.name, method.mods == "own")
  end
  members[class.name] = allowed
end
for _, class in ipairs { "mote.curve", "mote.gradient", "mote.wave" } do
  members[class] = { sample = new_method(class, "sample", false) }
end

local function read(_, object, key)
  local class = class_of(object)
  local member = members[class] and members[class][key]
  if member == true then return object[key] end
  if member then return member, true end
  if type(object) == "table" and type(key) == "string" and type(rawget(getmetatable(object), key)) == "function" then
    errors.raise("a mod cannot call %s:%s", class:match("%a+$"), key)
  end
end

---@param mod mote.Mod
local function keep(mod, object, keeper)
  local ownership, class = mod.ownership, class_of(object)
  if class ~= "mote.instance" and object ~= mod.handle then return nil end
  if object._behaviour.alive then ownership:keep(object, keeper) end
  local saved = ownership.saved_states[object]
  ownership.saved_states[object] = nil
  return saved or {}
end

local function on(mod, source, ...)
  return members[class_of(source) == "mote.world" and "mote.world" or "mote.instance"].on(mod, source, ...)
end

local function task(mod, owner, ...)
  return members[owner == mod.handle and "mote.loaded_mod" or "mote.instance"].task(mod, owner, ...)
end

---@param mod mote.Mod
local function calculate(mod, event, left, right)
  local made, parts = arithmetic.apply(event, left, right)
  mod.ownership:weigh(made, BYTES_PER_PART * parts)
  return made
end

local function describe(_, value)
  return source_text(value)
end

local function print_for(mod, text)
  local write = mod.world._loader.print or print --[[@as function]]
  write(("[%s] %s"):format(mod.name, text))
end

--- What guest/services.lua opens a mod with.
---@param mote mote
---@return table
function access.host(mote)
  return {
    mote = constructors.library(mote),
    read = offered(read),
    keep = offered(keep),
    on = offered(on),
    task = offered(task),
    calculate = offered(calculate),
    describe = offered(describe),
    print = offered(print_for),
  }
end

return access
