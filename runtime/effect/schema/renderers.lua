--- The schema's fields for what particles are drawn as, besides sprites: trails, ribbons and meshes.
local curves = require("runtime.effect.schema.curves")
local parameter = require("runtime.effect.schema.module_fields")
local resources = require("runtime.effect.schema.resources")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local renderer_fields = {}

--- In the order of the C runtime's MoteRenderer.
renderer_fields.RENDERERS = { "sprite", "mesh", "ribbon", "flare", "decal" }

local WIDTH = { "width_over_length", curves.curve_field { help = "Multiplies its width, from head to tail." } }
local COLOR = { "color_over_length", curves.gradient_field { help = "Multiplies its colour, from head to tail." } }
local TILE = {
  "tile",
  parameter.number { above = 0, help = "The distance in which the texture repeats. Without it, it is stretched." },
}

renderer_fields.TRAIL = types.record {
  { "length", parameter.length(0.5, "The seconds of its path that it covers.") },
  { "points", types.integer { default = 16, min = 3, max = 64, help = "The number of points along it." } },
  { "width", parameter.number { min = 0, help = "In `size_unit`. The default is the particle's size." } },
  WIDTH,
  { "color", values.per_particle(types.color { default = "#ffffff", help = "Multiplies the particle's colour." }) },
  COLOR,
  { "texture", types.texture { help = "Its left edge is at the head." } },
  TILE,
  { "head", types.boolean { default = true, help = "Whether the particle's own sprite or mesh is drawn too." } },
}

renderer_fields.RIBBON = types.record {
  WIDTH,
  COLOR,
  TILE,
  { "axis", parameter.vector { help = "Its width lies along this, in the emitter's frame at each birth." } },
  { "attached", types.boolean { default = true, help = "Whether it reaches the emitter while a rate applies." } },
}

local MESH_FILE = resources.surface_mesh { required = true }
local MESH_RECORD = types.record { { "file", MESH_FILE } }

local MESH = types.type("mesh or path", function(_, value, reader)
  local is_record = type(value) == "table" and not getmetatable(value)
  return is_record and MESH_RECORD:check(value, reader).file or MESH_FILE:check(value, reader)
end)

---@type [string, mote.Type][]
renderer_fields.FIELDS = {
  {
    "trail",
    types.feature { record = renderer_fields.TRAIL, help = "A tail behind each particle. See [Trails](#trails)." },
  },
  {
    "ribbon",
    types.feature {
      record = renderer_fields.RIBBON,
      help = "One strip through an instance's particles, in place of their sprites. See [Ribbons](#ribbons).",
    },
  },
  {
    "mesh",
    MESH { help = "An .obj or a [`mote.mesh`](meshes.md), in place of the sprite. `size` multiplies its coordinates." },
  },
}

local REFUSED = {
  trail = { "stateless" },
  ribbon = { "trail", "mesh", "stateless", "wrap", "sort", "stretch", "angle", "spin", "aspect", "pivot" },
  mesh = { "sprite", "stretch", "min_pixels" },
}

local function remembers_param(node)
  if node.at_birth then return true end
  for _, inner in pairs(node) do
    if type(inner) == "table" and remembers_param(inner) then return true end
  end
  return false
end

---@return string? diagnostic
local function ribbon_conflict(emitter)
  local ribbon = emitter.ribbon
  if emitter.align == "velocity" then return '`ribbon` cannot go with align = "velocity"' end
  if ribbon.axis and emitter.given.align then return "a ribbon takes `axis` or `align`, not both" end
  if ribbon.tile and not emitter.texture then return "`tile` needs a texture" end
  if remembers_param(ribbon) then return 'a ribbon\'s fields are live, so their params cannot be `at = "birth"`' end
end

--- Gives an emitter its `form`, and the first of its fields that cannot go with another.
---@param emitter mote.EmitterDefinition
---@return string? name
---@return string? diagnostic
function renderer_fields.settle(emitter)
  local given = emitter.given
  emitter.renderer = emitter.ribbon and "ribbon" or emitter.mesh and "mesh" or emitter.decal and "decal" or "sprite"
  if emitter.mesh and not given.blend and not given.depth_fade and not emitter.trail then emitter.blend = "cutout" end
  for _, entry in ipairs(renderer_fields.FIELDS) do
    local form = entry[1]
    for _, name in ipairs(emitter[form] and REFUSED[form] or {}) do
      if given[name] and emitter[name] then return form, ("`%s` cannot go with `%s`"):format(form, name) end
    end
  end
  if emitter.mesh and emitter.size_unit == "pixels" then return "mesh", '`mesh` cannot go with size_unit = "pixels"' end
  if emitter.trail and emitter.trail.tile and not emitter.trail.texture then
    return "trail", "`tile` needs the trail to have a texture"
  end
  local diagnostic = emitter.ribbon and ribbon_conflict(emitter)
  return diagnostic and "ribbon", diagnostic
end

--- The columns of shaders/render/strips/trail_columns.glsl or ribbon_columns.glsl. A reload keeps those whose names stay.
---@param emitter mote.EmitterDefinition
---@return string[] names
function renderer_fields.columns(emitter)
  if emitter.ribbon then
    return emitter.ribbon.axis and { "strand", "mileage", "axis x", "axis y", "axis z" } or { "strand", "mileage" }
  end
  local names = {}
  for index = 1, emitter.trail and 14 + 4 * emitter.trail.points or 0 do
    names[index] = ("%d of a trail of %d"):format(index, emitter.trail.points)
  end
  return names
end

local function typical(value)
  if value.kind == "range" and value.from.numbers and value.to.numbers then
    local middle = {}
    for index, number in ipairs(value.from.numbers) do
      middle[index] = (number + value.to.numbers[index]) / 2
    end
    return middle
  end
  return value.numbers or { 0, 0, 0 }
end

--- The speed at which a ribbon grows from an emitter that holds still.
---@param emitter mote.EmitterDefinition
---@return number
function renderer_fields.launch_speed(emitter)
  local x, y, z = table.unpack(typical(emitter.velocity))
  return math.sqrt(typical(emitter.speed)[1] ^ 2 + x ^ 2 + y ^ 2 + z ^ 2)
end

return renderer_fields
