--- Returns the language server's definitions of an effect's fields, which it makes from the schema.
local actions = require("runtime.effect.schema.actions")
local curves = require("runtime.effect.schema.curves")
local definition = require("runtime.effect.definition")
local light_fields = require("runtime.effect.schema.light")
local nested = require("runtime.effect.schema.nested")
local schema = require("runtime.effect.schema.emitter")
local text = require("tools.generate.text")

local add, finish = text.lines()

local REGISTRIES = { "shape", "force", "collider" }

local KINDS = {
  number = "number",
  integer = "integer",
  boolean = "boolean",
  string = "string",
  path = "string",
  vector = "mote.VectorLike",
  color = "mote.ColorLike",
  rotation = "mote.RotationLike",
  ["rotation or vector"] = "mote.RotationLike|mote.VectorLike",
  curve = "mote.Curve|mote.Wave",
  gradient = "mote.Gradient",
  shape = "mote.Shape|fun(): mote.Shape",
  force = "mote.Force|fun(): mote.Force",
  collider = "mote.Collider|fun(): mote.Collider",
  ["effect or path"] = "mote.Effect|string",
  ["field or path"] = "mote.Field|string",
  ["mesh or path"] = "string|mote.Mesh|(fun(): mote.Mesh)",
  ["mesh or name"] = "string|mote.Mesh|(fun(): mote.Mesh)",
  ["boolean or number"] = "boolean|number",
}

local VARYING = { instance = "|mote.Param", schedule = "|mote.Param|mote.Range", particle = "|mote.Varying" }

--- The fields whose own code checks them, so that the schema does not show their types.
local SPECIAL = {
  ["mote.EffectFields"] = {
    emitters = "mote.EmitterFields[]",
    effects = "mote.NestedEffect[]",
    params = "table<string, mote.ParamValue>",
    on_start = "fun(fx: mote.Instance)",
    on_update = "fun(fx: mote.Instance, dt: number)",
    on_reload = 'fun(fx: mote.Instance, why: "reload"|"restore")',
    on_event = "fun(fx: mote.Instance, name: string, e: mote.Event)",
    on_finish = "fun(fx: mote.Instance)",
  },
  ["mote.NestedEffect"] = { params = "table<string, mote.ParamValue|mote.Param>" },
  ["mote.EmitterFields"] = {
    direction = 'mote.VectorOfVarying|mote.Varying|"outward"',
    mesh = "string|mote.Mesh|(fun(): mote.Mesh)|{ file: string }",
    attributes = "table<string, boolean|mote.Value>",
    init = "fun(p: mote.Particle, env: mote.Env)",
    update = "fun(p: mote.Particle, dt: number, env: mote.Env)",
    look = "fun(p: mote.Particle, env: mote.Env)",
    pixel = "fun(p: mote.Particle, px: mote.Pixel, env: mote.Env): mote.ColorLike|false|nil, number?",
    textures = "table<string, string>",
    on_birth = "mote.Action|mote.Action[]",
    on_collide = "mote.Action|mote.Action[]",
    on_death = "mote.Action|mote.Action[]",
    while_alive = "mote.WhileAlive|mote.WhileAlive[]",
  },
}

local classes, class_names = {}, {}

local function capitalized(name)
  return (("_" .. name):gsub("_(%l)", string.upper))
end

--- A record's class is written once, under the first name that it is given.
local function class_of(record, name, parent)
  if not class_names[record] then
    class_names[record], classes[#classes + 1] = name, { name = name, record = record, parent = parent }
  end
  return class_names[record]
end

---@param field mote.Type
---@return string
local function type_of(field, name)
  if field.options then return '"' .. table.concat(field.options, '"|"') .. '"' end
  if field.item then
    local item = type_of(field.item, (name:gsub("s$", "")))
    return (item:find("|") and "(" .. item:gsub("fun.*", "(%0)") .. ")" or item) .. "[]"
  end
  if field.record then
    return class_of(field.record, "mote." .. capitalized(name)) .. (field.kind == "table" and "" or "|boolean")
  end
  local plain = KINDS[field.kind] or error(("%s is a %s, which has no type here"):format(name, field.kind))
  if field.varies and (field.size or 1) > 1 then plain = plain:gsub("Like$", "OfVarying") end
  return (field.spreads and "number|" or "")
    .. plain
    .. (VARYING[field.varies] or "")
    .. (field.takes_curve and "|" .. KINDS.curve or "")
end

local function show(value)
  if value == math.huge then return "math.huge" end
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) ~= "table" then return type(value) ~= "function" and tostring(value) or nil end
  return value[1] and "{ " .. table.concat(value, ", ") .. " }"
end

---@param field mote.Type
local function help_of(field)
  local words, bounds = { field.help and text.unlinked(field.help) }, {}
  if field.kind ~= "color" then
    bounds[#bounds + 1] = field.min and ("≥ %g"):format(field.min)
    bounds[#bounds + 1] = field.above and ("> %g"):format(field.above)
    bounds[#bounds + 1] = field.max and ("≤ %g"):format(field.max)
  end
  words[#words + 1] = bounds[1] and table.concat(bounds, ", ") .. "."
  words[#words + 1] = field.default ~= nil and show(field.default) and "Default: `" .. show(field.default) .. "`."
    or nil
  return table.concat(words, " ")
end

local function add_class(class)
  add(("\n---@class %s%s"):format(class.name, class.parent and ": " .. class.parent or ""))
  for _, name in ipairs(class.record.names) do
    local field = class.record.fields[name]
    local special = SPECIAL[class.name] and SPECIAL[class.name][name]
    local optional = (not field.required or field.unless or class.parent) and "?" or ""
    local line = ("---@field %s%s %s"):format(name, optional, special or type_of(field, name))
    add(help_of(field) == "" and line or line .. " # " .. help_of(field))
  end
end

---@param module mote.Module
local function add_module(registry, module)
  local bare = module.bare and type_of(module.record.fields[module.bare], module.bare)
  local name = ("mote.%s%s"):format(capitalized(module.name), capitalized(registry))
  local class = class_of(module.record, name, bare and "{ [integer]: mote.Value|mote.Field|mote.Mesh }")
  add(("\n--- %s"):format(text.unlinked(module.help)))
  add(("---@param fields? %s"):format(bare and ("%s|%s # or its `%s` alone"):format(class, bare, module.bare) or class))
  add(("---@return mote.%s\nfunction %s.%s(fields) end"):format(capitalized(registry), registry, module.name))
end

add("---@meta _\n--- Made by `./dev generate`, from the schema in runtime/effect/.")
class_of(definition.EFFECT, "mote.EffectFields")
class_of(schema.EMITTER, "mote.EmitterFields")
class_of(nested.ENTRY, "mote.NestedEffect")
class_of(actions.ACTION, "mote.Action")
class_of(actions.WHILE_ALIVE, "mote.WhileAlive")
class_of(light_fields.LIGHT, "mote.ParticleLightFields")
class_of(curves.WAVE, "mote.WaveFields")
for _, registry in ipairs(REGISTRIES) do
  add(("\n---@class mote.%ss\nlocal %s = {}"):format(capitalized(registry), registry))
  for _, module in ipairs(require("runtime.effect." .. registry .. "s").order) do
    add_module(registry, module)
  end
end
-- Writing a class may add others.
for _, class in ipairs(classes) do
  add_class(class)
end

return finish()
