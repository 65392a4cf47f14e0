--- Prints docs/reference.md, from the schema. From the repository's root: lua5.4 tools/reference.lua > docs/reference.md
local actions = require("runtime.effect.schema.actions")
local blend_fields = require("runtime.effect.schema.blend")
local colliders = require("runtime.effect.colliders")
local curves = require("runtime.effect.schema.curves")
local definition = require("runtime.effect.definition")
local forces = require("runtime.effect.forces")
local form_fields = require("runtime.effect.schema.renderers")
local light_fields = require("runtime.effect.schema.light")
local schema = require("runtime.effect.schema.emitter")
local shapes = require("runtime.effect.shapes")

local VARIES = { instance = " ¹", particle = " ²" }

local function show(value)
  if value == math.huge then return "math.huge" end
  if value == shapes.constructors.point then return "mote.shape.point" end
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) ~= "table" then return tostring(value) end
  return #value == 0 and "{}" or "{ " .. table.concat(value, ", ") .. " }"
end

---@param field mote.Field
local function type_of(field)
  if field.options then return '`"' .. table.concat(field.options, '"`, `"') .. '"`' end
  local words = { field.spreads and "vector or number" or field.kind }
  if field.kind ~= "color" then
    words[#words + 1] = field.min and ("≥ %g"):format(field.min)
    words[#words + 1] = field.above and ("> %g"):format(field.above)
    words[#words + 1] = field.max and ("≤ %g"):format(field.max)
    words[#words + 1] = field.most and ("of up to %d"):format(field.most)
  end
  return table.concat(words, " ") .. (field.endless and " or `math.huge`" or "") .. (VARIES[field.varies] or "")
end

---@param names string[]
---@param fields table<string, mote.Field>
local function print_fields(names, fields)
  print("\n| field | type | default | meaning |\n|---|---|---|---|")
  for _, name in ipairs(names) do
    local field = fields[name]
    local default = field.default ~= nil and "`" .. show(field.default) .. "`" or field.required and "required" or ""
    print(("| `%s` | %s | %s | %s |"):format(name, type_of(field), default, field.help))
  end
end

local function print_record(title, help, record)
  print(("\n%s\n\n%s"):format(title, help))
  if record.names[1] then print_fields(record.names, record.fields) end
end

local function print_family(title, help, prefix, family)
  print(("\n## %s\n\n%s"):format(title, help))
  for _, member in ipairs(family.order) do
    print_record(("### `%s.%s`"):format(prefix, member.name), member.help, member.record)
  end
end

print([[
# Effect reference

<!-- Made by tools/reference.lua. Edit the schema in runtime/effect/, not this page. -->

Every field of an effect. The [guide](guide.md#values-that-vary) explains ranges, choices, params and curves.

¹ may be a `mote.param`. ² may also be a `mote.range` or a `mote.choice`, drawn once for each particle.]])

print_record("## Effect", "`return mote.effect { ... }`", definition.EFFECT)
print("\n## Emitter")
for _, group in ipairs(schema.GROUPS) do
  local names = {}
  for index, entry in ipairs(group.fields) do
    names[index] = entry[1]
  end
  print_record("### " .. group.title, group.help, { names = names, fields = schema.EMITTER.fields })
end
print_record(
  "## Bursts",
  "`bursts = { { count = 50 }, { time = 1, count = 5, every = 0.2, times = 3 } }`",
  schema.BURST
)
print_record("## Actions", '`on_death = { emit = "sparks", count = 20, event = "burst" }`', actions.ACTION)
print_record("## While alive", '`while_alive = { emit = "smoke", rate = 30 }`. The two rates add up.', actions.TRAIL)
print_record("## Inheriting", "`inherit = { velocity = 0.5, color = true }`", actions.INHERIT)
print_record("## Trails", "`trail = { length = 0.3, width_over_length = mote.curve { 1, 0 } }`", form_fields.TRAIL)
print_record("## Ribbons", "`ribbon = {}`. Its width, colour and texture are the emitter's own.", form_fields.RIBBON)
print_record(
  "## Flares",
  "`flare = { radius = 2 }`, or `flare = true`. See [light](light.md#flares).",
  light_fields.FLARE
)
print_record("## Ghosts", '`ghosts = { { position = -0.5, size = 0.2, shape = "ring" } }`', light_fields.GHOST)
print_record(
  "## Blend factors",
  '`blend_factors = { source = "destination_color", destination = "one" }`. See [blending](looks.md#blending).',
  blend_fields.FACTORS
)
print_record("## Atlases", "`atlas = { columns = 4, rows = 2 }`. No cell bleeds into another.", schema.ATLAS)
print_record("## Flipbooks", "`flipbook = { fps = 24 }`. It needs an atlas.", schema.FLIPBOOK)
print_record(
  "## Waves",
  "`mote.wave { ... }` is `offset + amplitude × sin(2π × frequency × t + phase)`, with t from 0 to 1 over a life.",
  curves.WAVE
)
print_family(
  "Shapes",
  'Each is uniform in density. Flat ones lie in XZ, or in XY with `plane = "xy"`.',
  "mote.shape",
  shapes
)
print_family(
  "Forces",
  "Gravity, constant forces, drag and wind follow their closed form at any frame rate. See [physics](physics.md).",
  "mote.force",
  forces
)
print_family("Colliders", "Each is swept. See [physics](physics.md#colliders).", "mote.collider", colliders)
