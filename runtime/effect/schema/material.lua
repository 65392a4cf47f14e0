--- The schema's fields for materials, distortion, decals and render state.
local curves = require("runtime.effect.schema.curves")
local errors = require("runtime.base.errors")
local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local material_fields = {}

--- The first is MOST_NAMED_TEXTURES in shaders/layout/particles.glsl. Every pixel goes through all of a ramp's keys.
local MOST_TEXTURES, MOST_RAMP_KEYS = 8, 16

local function shift(help)
  return parameter.vector { default = { 0, 0 }, help = help }
end

local function scale(help)
  return parameter.vector { default = 1, spreads = true, help = help }
end

local SCROLL, SCALE = { "scroll", shift("As `uv_scroll`.") }, { "scale", scale("As `uv_scale`.") }
local OFFSET = { "offset", shift("As `uv_offset`.") }

material_fields.MASK = types.record {
  { "texture", types.texture { required = true, help = "Its brightness multiplies the alpha." } },
  SCROLL,
  SCALE,
  OFFSET,
}

local AMOUNT, AMOUNT_OVER_LIFE = parameter.number { min = 0, max = 1 }, curves.curve_field {}

local function check_amount(_, value, reader)
  local class = errors.class_of(value)
  return ((class == "mote.curve" or class == "mote.wave") and AMOUNT_OVER_LIFE or AMOUNT):check(value, reader)
end

material_fields.ERODE = types.record {
  { "texture", types.texture { help = "Its darkest parts go first. The default is the particle's own picture." } },
  {
    "amount",
    setmetatable({
      check = check_amount,
      takes_curve = true,
      help = "From 0, which is whole, to 1, which is gone. The default runs from 0 to 1 over its life.",
    }, { __index = AMOUNT }),
  },
  { "softness", parameter.length(0.05, "The range of brightness over which it fades out.") },
  { "edge_color", values.per_particle(types.color { help = "Of a band that glows beside what has gone." }) },
  { "edge_width", parameter.length(0.05, "The range of brightness that the band covers.") },
  { "edge_intensity", parameter.length(1, "Multiplies the band's light.") },
  SCROLL,
  SCALE,
  OFFSET,
}

material_fields.DECAL = types.record {
  { "depth", parameter.length(0.5, "How far it reaches along its Y axis, each way.") },
}

local PATH = types.texture {}

--- It gives a list, in order of name.
local TEXTURES = types.type("table", function(_, written, reader)
  if type(written) ~= "table" or errors.class_of(written) then reader:refuse("a table of named files", written) end
  local checked = {}
  for index, name in ipairs(types.entry_names(written, reader, "textures", 'noise = "noise.png"', MOST_TEXTURES)) do
    checked[index] = { name = name, texture = PATH:check(written[name], reader:at(written, name)) }
  end
  return checked
end)

---@type [string, mote.Type][]
material_fields.FIELDS = {
  { "uv_scroll", shift("What each second adds to the place where the texture and the normal map are read.") },
  { "uv_scale", scale("How often they repeat, across and down.") },
  { "uv_offset", shift("Where they start. With a range, each particle shows another part.") },
  {
    "mask",
    types.feature { record = material_fields.MASK, help = "A second texture, which hides. See [Masks](#masks)." },
  },
  { "erode", types.feature { record = material_fields.ERODE, help = "Eats it away. See [Erosion](#erosion)." } },
  {
    "color_ramp",
    curves.gradient_field { help = "Replaces the texture's colours, from its darkest at 0 to its brightest at 1." },
  },
  {
    "fresnel",
    parameter.number { default = 0, help = "Only its rim shows: the higher, the thinner. Below 0, the rim fades." },
  },
  { "specular", parameter.length(0, "The strength of the highlights that lights leave on it.") },
  { "shininess", parameter.number { default = 32, min = 1, help = "The higher, the smaller a highlight." } },
  {
    "distortion",
    parameter.number {
      default = 0.02,
      help = 'For `blend = "distort"`: the shift, as a share of the picture\'s height.',
    },
  },
  {
    "decal",
    types.feature { record = material_fields.DECAL, help = "Projects it onto the scene. See [Decals](#decals)." },
  },
  {
    "two_sided",
    types.boolean {
      help = "Whether the back of a mesh or a flat sprite shows. By default only a translucent mesh hides it.",
    },
  },
  { "depth_test", types.boolean { default = true, help = "Whether what is in front of it hides it." } },
  { "textures", TEXTURES { default = {}, help = "Up to 8 images for `pixel` to sample, as `name = path`." } },
}

local DEFAULT_AMOUNT = types.argument("erode", "amount", AMOUNT_OVER_LIFE, curves.curve { 0, 1 })

local REFUSED = {
  decal = { "mesh", "trail", "ribbon", "plane", "stretch", "min_pixels", "depth_fade", "cast_shadows", "two_sided" },
  distort = { "decal", "lit", "specular", "cast_shadows", "blend_factors", "sort" },
}

---@return string? name
local function first_given(emitter, names)
  for _, name in ipairs(names) do
    if emitter.given[name] and emitter[name] then return name end
  end
end

---@return string? diagnostic
local function settle_decal(emitter)
  local other = first_given(emitter, REFUSED.decal)
  if other then return ("`decal` cannot go with `%s`"):format(other) end
  if (emitter.align or "fixed") ~= "fixed" then return '`decal` needs align = "fixed", which is its default' end
  if emitter.size_unit == "pixels" then return '`decal` cannot go with size_unit = "pixels"' end
  if emitter.blend == "cutout" then
    return '`decal` cannot go with blend = "cutout", since it has no depth of its own'
  end
  emitter.align = "fixed"
end

--- The first field that makes it need the programs for materials.
---@return string? name
local function first_of_material(emitter)
  for _, entry in ipairs(material_fields.FIELDS) do
    local name = entry[1]
    if name == "two_sided" then
      if emitter.two_sided ~= nil then return name end
    elseif name == "depth_test" then
      if not emitter.depth_test then return name end
    elseif emitter.given[name] and emitter[name] then
      return name
    end
  end
  return emitter.pixel and "pixel" or emitter.blend == "distort" and "blend" or nil
end

---@return string? name
---@return string? diagnostic
local function first_conflict(emitter)
  local given = emitter.given
  local has_picture = emitter.texture or emitter.normal_map or emitter.trail and emitter.trail.texture
  local moved = not has_picture and first_given(emitter, { "uv_scroll", "uv_scale", "uv_offset" })
  if moved then return moved, ("`%s` needs a texture or a normal map"):format(moved) end
  if emitter.textures[1] and not emitter.pixel then
    return "textures", "`textures` is for `pixel`, and there is none"
  end
  if emitter.color_ramp and #emitter.color_ramp.keys > MOST_RAMP_KEYS then
    return "color_ramp", ("a ramp has at most %d keys"):format(MOST_RAMP_KEYS)
  end
  if given.specular and emitter.lit == false then return "specular", "`specular` needs lit = true" end
  if given.shininess and not given.specular then return "shininess", "`shininess` needs `specular`" end
  if emitter.two_sided == false and emitter.ribbon then
    return "two_sided", "a ribbon always shows both of its sides"
  end
  if emitter.blend ~= "distort" then
    return given.distortion and "distortion", '`distortion` needs blend = "distort"'
  end
  local other = first_given(emitter, REFUSED.distort)
  return other, other and ('`%s` cannot go with blend = "distort"'):format(other)
end

--- Settles an emitter's `has_material`, and gives the first of its fields that cannot go with another.
---@param emitter mote.EmitterDefinition
---@return string? name
---@return string? diagnostic
function material_fields.settle(emitter)
  local first = first_of_material(emitter)
  emitter.has_material = first ~= nil
  if not first then return nil end
  if emitter.flare then return first, ("`flare` has no material, so it cannot go with this `%s`"):format(first) end
  local refusal = emitter.decal and settle_decal(emitter)
  if refusal then return "decal", refusal end
  local name, diagnostic = first_conflict(emitter)
  if name then return name, diagnostic end
  if emitter.erode then emitter.erode.amount = emitter.erode.amount or DEFAULT_AMOUNT end
  if emitter.given.specular then emitter.lit = true end
  if emitter.blend == "distort" then emitter.lit = false end
end

return material_fields
