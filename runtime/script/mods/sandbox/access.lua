--- All that a mod can read and call on the host's objects. It may change what it made, and the instances of effects
--- that it has a hand in. The rest of the game's it may only look at.
local Bridge = require("runtime.script.mods.sandbox.bridge")
local calls = require("runtime.script.mods.sandbox.calls")
local folder = require("runtime.script.mods.sandbox.folder")
local makers = require("runtime.script.mods.sandbox.constructors")
local problem = require("runtime.base.errors")

local access = {}

local MOVES = "set_position set_rotation set_scale teleport destroy "

---@type table<string, { fields: string?, looks: string?, changes: string? }>
local CLASSES = {
  ["mote.world"] = { looks = "spawn preload find instances node on add_force add_collider light prop" },
  ["mote.loaded_mod"] = { fields = "name version world", changes = "replace patch send task" },
  ["mote.instance"] = {
    fields = "name world",
    looks = "emitter emitters position time get finished on",
    changes = MOVES .. "attach bind set_visible set pause resume set_time_scale stop restart task",
  },
  ["mote.emitter"] = { fields = "name", looks = "count", changes = "attach set_force set_active set_rate emit" },
  ["mote.node"] = { fields = "name", looks = "world_position", changes = MOVES .. "set_parent" },
  ["mote.light"] = { fields = "name", looks = "world_position", changes = MOVES .. "attach set set_visible" },
  ["mote.prop"] = { fields = "name", looks = "world_position", changes = MOVES .. "attach set_color set_visible" },
  ["mote.surrounding"] = { fields = "name", changes = "set attach destroy" },
  ["mote.task"] = { looks = "cancel" },
  ["mote.listener"] = { looks = "cancel" },
  ["mote.event"] = { fields = "name fx id position velocity normal value" },
  ["mote.field"] = { fields = "resolution holds bounds", looks = "sample get set" },
  ["mote.range"] = { fields = "from to" },
  ["mote.choice"] = { fields = "options" },
  ["mote.shape"] = { fields = "kind" },
  ["mote.force"] = { fields = "kind" },
  ["mote.collider"] = { fields = "kind" },
}

--- An event's metatable is locked, and gives its name.
---@return any
local function class_of(object)
  return type(object) == "userdata" and getmetatable(object) or problem.class_of(object)
end

---@param mod mote.Mod
local function may_change(mod, object)
  local fx = class_of(object) == "mote.emitter" and object._instance or object
  if fx == mod.handle or mod.holdings.made[fx] then return true end
  local edition = class_of(fx) == "mote.instance" and fx._behaviour.asset.current.edited
  return edition and edition.mods[mod]
end

local function offered(f)
  Bridge.handlers[f] = f
  return f
end

local function new_method(class, name, changes)
  local special = calls[class] and calls[class][name]
  return offered(function(mod, object, ...)
    if class_of(object) ~= class then
      problem.raise("call %s with a colon, as in %s:%s(...)", name, class:match("%a+$"), name)
    end
    if changes and not may_change(mod, object) then
      problem.raise("%s: this %s is not the mod's, so the mod can only look at it", name, class:match("%a+$"))
    end
    if special then return special(mod, object, ...) end
    if class == "mote.surrounding" then return folder.confine(mod, nil, object[name], object, ...) end
    return object[name](object, ...)
  end)
end

--- By class and key: true for a field, or else a method.
local members = {}
for class, lists in pairs(CLASSES) do
  members[class] = {}
  for kind, names in pairs(lists) do
    for name in names:gmatch("%S+") do
      members[class][name] = kind == "fields" or new_method(class, name, kind == "changes")
    end
  end
end

local function read(_, object, key)
  local class = class_of(object)
  local member = members[class] and members[class][key]
  if member == true then return object[key] end
  if member then return member, true end
  if type(object) == "table" and type(key) == "string" and type(rawget(getmetatable(object), key)) == "function" then
    problem.raise("a mod cannot call %s:%s", class:match("%a+$"), key)
  end
end

---@param mod mote.Mod
local function keep(mod, object, keeper)
  local holdings, class = mod.holdings, class_of(object)
  if class ~= "mote.instance" and object ~= mod.handle then return nil end
  if object._behaviour.alive then holdings:keep(object, keeper) end
  local saved = holdings.saved_states[object]
  holdings.saved_states[object] = nil
  return saved or {}
end

local function on(mod, source, ...)
  return members[class_of(source) == "mote.world" and "mote.world" or "mote.instance"].on(mod, source, ...)
end

local function task(mod, owner, ...)
  return members[owner == mod.handle and "mote.loaded_mod" or "mote.instance"].task(mod, owner, ...)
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
    mote = makers.library(mote),
    read = offered(read),
    keep = offered(keep),
    on = offered(on),
    task = offered(task),
    print = offered(print_for),
  }
end

return access
