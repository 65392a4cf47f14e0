--- Returns the text of docs/reference.md, which it makes from the schema.
local actions = require("runtime.effect.schema.actions")
local blend_fields = require("runtime.effect.schema.blend")
local colliders = require("runtime.effect.colliders")
local curves = require("runtime.effect.schema.curves")
local definition = require("runtime.effect.definition")
local forces = require("runtime.effect.forces")
local light_fields = require("runtime.effect.schema.light")
local material_fields = require("runtime.effect.schema.material")
local nested = require("runtime.effect.schema.nested")
local renderer_fields = require("runtime.effect.schema.renderers")
local schema = require("runtime.effect.schema.emitter")
local shapes = require("runtime.effect.shapes")
local text = require("tools.generate.text")

local add, finish = text.lines()

local VARIES = { instance = " ¹", particle = " ²", schedule = " ³" }

local function show(value)
  if value == math.huge then return "math.huge" end
  if value == shapes.constructors.point then return "mote.shape.point" end
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) ~= "table" then return tostring(value) end
  return #value == 0 and "{}" or "{ " .. table.concat(value, ", ") .. " }"
end

---@param field mote.Type
local function type_of(field)
  if field.options then return '`"' .. table.concat(field.options, '"`, `"') .. '"`' end
  local words = { field.spreads and "vector or number" or field.kind }
  if field.kind ~= "color" then
    words[#words + 1] = field.min and ("≥ %g"):format(field.min)
    words[#words + 1] = field.above and ("> %g"):format(field.above)
    words[#words + 1] = field.max and ("≤ %g"):format(field.max)
    words[#words + 1] = field.most and ("of up to %d"):format(field.most)
  end
  return table.concat(words, " ")
    .. (field.endless and " or `math.huge`" or "")
    .. (VARIES[field.varies] or "")
    .. (field.takes_curve and " or curve" or "")
end

---@param names string[]
---@param fields table<string, mote.Type>
local function add_fields(names, fields)
  add("\n| field | type | default | meaning |\n|---|---|---|---|")
  for _, name in ipairs(names) do
    local field = fields[name]
    local default = field.default ~= nil and "`" .. show(field.default) .. "`" or field.required and "required" or ""
    add(("| `%s` | %s | %s | %s |"):format(name, type_of(field), default, field.help))
  end
end

local function add_record(title, help, record)
  add(("\n%s\n\n%s"):format(title, help))
  if record.names[1] then add_fields(record.names, record.fields) end
end

local function add_registry(title, help, prefix, registry)
  add(("\n## %s\n\n%s"):format(title, help))
  for _, module in ipairs(registry.order) do
    add_record(("### `%s.%s`"):format(prefix, module.name), module.help, module.record)
  end
end

add([[
# Effect reference

<!-- Made by `./dev generate`. Edit the schema in runtime/effect/, not this page. -->

Every field of an effect. The [guide](guide.md#values-that-vary) explains ranges, choices, params and curves.

¹ may be a `mote.param`. ² may also be a `mote.range` or a `mote.choice`, drawn once for each particle.
³ may be a `mote.param`, or a `mote.range` that [each instance picks from](guide.md#values-that-vary).]])

add_record("## Effect", "`return mote.effect { ... }`", definition.EFFECT)
add_record(
  "## Nested effects",
  '`effects = { { effect = "impact.lua", delay = 0.5 } }`. See [effects in effects](nested-effects.md).',
  nested.ENTRY
)
add("\n## Emitter")
for _, group in ipairs(schema.GROUPS) do
  local names = {}
  for index, entry in ipairs(group.fields) do
    names[index] = entry[1]
  end
  add_record("### " .. group.title, group.help, { names = names, fields = schema.EMITTER.fields })
end
add_record("## Bursts", "`bursts = { { count = 50 }, { time = 1, count = 5, every = 0.2, times = 3 } }`", schema.BURST)
add_record("## Actions", '`on_death = { emit = "sparks", count = 20, event = "burst" }`', actions.ACTION)
add_record(
  "## While alive",
  '`while_alive = { emit = "smoke", rate = 30 }`. The two rates add up.',
  actions.WHILE_ALIVE
)
add_record("## Inheriting", "`inherit = { velocity = 0.5, color = true }`", actions.INHERIT)
add_record("## Trails", "`trail = { length = 0.3, width_over_length = mote.curve { 1, 0 } }`", renderer_fields.TRAIL)
add_record("## Ribbons", "`ribbon = {}`. Its width, colour and texture are the emitter's own.", renderer_fields.RIBBON)
add_record(
  "## Particle lights",
  "`light = { intensity = 20, range = 8 }`, or `light = true`. See [light](light.md#particle-lights).",
  light_fields.LIGHT
)
add_record(
  "## Flares",
  "`flare = { radius = 2 }`, or `flare = true`. See [light](light.md#flares).",
  light_fields.FLARE
)
add_record("## Ghosts", '`ghosts = { { position = -0.5, size = 0.2, shape = "ring" } }`', light_fields.GHOST)
add_record(
  "## Blend factors",
  '`blend_factors = { source = "destination_color", destination = "one" }`. See [blending](looks.md#blending).',
  blend_fields.FACTORS
)
add_record("## Masks", '`mask = { texture = "noise.png", scroll = { 0, 0.5 } }`', material_fields.MASK)
add_record("## Erosion", '`erode = { texture = "noise.png", edge_color = "#ff8020" }`', material_fields.ERODE)
add_record("## Decals", "`decal = { depth = 0.2 }`, or `decal = true`.", material_fields.DECAL)
add_record("## Atlases", "`atlas = { columns = 4, rows = 2 }`. No cell bleeds into another.", schema.ATLAS)
add_record("## Flipbooks", "`flipbook = { fps = 24 }`. It needs an atlas.", schema.FLIPBOOK)
add_record(
  "## Waves",
  "`mote.wave { ... }` is `offset + amplitude × sin(2π × frequency × t + phase)`, with t from 0 to 1 over a life.",
  curves.WAVE
)
add_registry(
  "Shapes",
  'Each is uniform in density. Flat ones lie in XZ, or in XY with `plane = "xy"`.',
  "mote.shape",
  shapes
)
add_registry(
  "Forces",
  "Gravity, constant forces, drag and wind follow their closed form at any frame rate. See [physics](physics.md).",
  "mote.force",
  forces
)
add_registry("Colliders", "Each is swept. See [physics](physics.md#colliders).", "mote.collider", colliders)

return finish()
