--- The schema's fields for lit particles, their shadows, the light that they give, and flares.
local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local light_fields = {}

--- In the order of GHOST_* in runtime/effect/table/constants.lua.
light_fields.SHAPES = { "soft", "disc", "ring", "hexagon" }

local GHOSTS = {
  { position = 0.55, size = 0.05, color = "#ffd8a030", shape = "hexagon" },
  { position = 0.25, size = 0.1, color = "#a0ffc018", shape = "hexagon" },
  { position = -0.2, size = 0.06, color = "#ffffff38", shape = "soft" },
  { position = -0.5, size = 0.16, color = "#80b0ff18", shape = "hexagon" },
  { position = -0.75, size = 0.04, color = "#ffa06040", shape = "disc" },
  { position = -1.1, size = 0.4, color = "#c090ff14", shape = "ring" },
}

light_fields.GHOST = types.record {
  {
    "position",
    parameter.number { required = true, help = "On the line from the picture's centre, at 0, through the source, at 1." },
  },
  { "size", parameter.length(0.1, "Its share of the picture's height.") },
  { "color", values.per_particle(types.color { default = "#ffffff40", help = "Multiplies the particle's colour." }) },
  { "shape", types.option { options = light_fields.SHAPES, default = "soft", help = "Its outline." } },
}

light_fields.FLARE = types.record {
  { "radius", parameter.length(0, "Of the source. The flare shows the share of that disc which is in sight.") },
  {
    "ghosts",
    types.list {
      item = types.nested { record = light_fields.GHOST },
      most = 16,
      help = "See [Ghosts](#ghosts). The default is a set of six.",
    },
  },
}

light_fields.LIGHT = types.record {
  {
    "intensity",
    parameter.length(1, "As for a point light. The particle's colour, alpha and intensity multiply it."),
  },
  { "range", parameter.length(10, "In metres, whatever the node's scale.") },
  {
    "most",
    types.integer {
      default = 1,
      min = 1,
      max = 32,
      help = "How many of an instance's particles give light: the brightest.",
    },
  },
}

local DEFAULT_GHOSTS = types.argument("flare", "ghosts", light_fields.FLARE.fields.ghosts, GHOSTS)

---@type [string, mote.Type][]
light_fields.FIELDS = {
  {
    "lit",
    types.boolean { help = "Whether the world's lights shade it. The default is so for a normal map or a solid mesh." },
  },
  {
    "light_wrap",
    values.per_instance(types.number {
      default = 0,
      min = 0,
      max = 1,
      help = "How far light reaches round it: 0 for a solid, and up to 1 for smoke.",
    }),
  },
  {
    "normal_map",
    types.texture { help = "An image with the texture's cells, whose red is right, green up and blue out." },
  },
  { "cast_shadows", types.boolean { default = false, help = "Whether it stops light, by its alpha." } },
  {
    "light",
    types.feature {
      record = light_fields.LIGHT,
      help = "Makes its brightest particles point lights. See [Particle lights](#particle-lights).",
    },
  },
  {
    "flare",
    types.feature {
      record = light_fields.FLARE,
      help = "Makes it the glow of a light, with lens ghosts. See [Flares](#flares).",
    },
  },
}

local NOT_FOR_FLARES =
  { "trail", "ribbon", "mesh", "sort", "stretch", "depth_fade", "lit", "normal_map", "cast_shadows" }

---@return string? diagnostic
local function settle_flare(emitter)
  for _, name in ipairs(NOT_FOR_FLARES) do
    if emitter.given[name] and emitter[name] then return ("`flare` cannot go with `%s`"):format(name) end
  end
  if emitter.align ~= "camera" then return "`flare` faces the camera, so it cannot go with `align`" end
  if emitter.given.blend and emitter.blend ~= "add" then return '`flare` is light, so it needs blend = "add"' end
  emitter.renderer, emitter.blend, emitter.flare.ghosts = "flare", "add", emitter.flare.ghosts or DEFAULT_GHOSTS
end

--- Settles an emitter's `lit`, and gives the first of its fields that cannot go with another.
---@param emitter mote.EmitterDefinition
---@return string? name
---@return string? diagnostic
function light_fields.settle(emitter)
  local diagnostic = emitter.flare and settle_flare(emitter)
  if diagnostic then return "flare", diagnostic end
  local distorts = emitter.blend == "distort"
  if emitter.lit == nil then
    emitter.lit = not distorts and (emitter.normal_map ~= nil or emitter.mesh ~= nil and emitter.blend ~= "add")
  end
  for _, name in ipairs { "normal_map", "light_wrap" } do
    if emitter.given[name] and not emitter.lit and not (distorts and name == "normal_map") then
      return name, ("`%s` needs lit = true"):format(name)
    end
  end
  if emitter.light_wrap.at_birth then return "light_wrap", 'it is live, so its param cannot be `at = "birth"`' end
  if not emitter.cast_shadows then return nil end
  if emitter.blend == "add" then
    return "cast_shadows", '`cast_shadows` cannot go with blend = "add", which hides nothing'
  end
  if emitter.size_unit == "pixels" then return "cast_shadows", '`cast_shadows` cannot go with size_unit = "pixels"' end
end

--- Whether each sprite takes one light for all of its pixels, and so can be a splat.
---@param emitter mote.EmitterDefinition
---@return boolean
function light_fields.is_lit_per_particle(emitter)
  return emitter.lit and emitter.blend == "add" and not emitter.normal_map and not emitter.has_material
end

return light_fields
