--- The blends that are a pair of OpenGL's factors.
local types = require("runtime.effect.schema.types")

local blend_fields = {}

--- In the order of FACTORS in runtime/gpu/render/render_context.c.
blend_fields.FACTOR_NAMES = {
  "zero",
  "one",
  "source_color",
  "one_minus_source_color",
  "source_alpha",
  "one_minus_source_alpha",
  "destination_color",
  "one_minus_destination_color",
}

---@class mote.FactorPair
---@field source string
---@field destination string

local function factor(default, help)
  return types.option { options = blend_fields.FACTOR_NAMES, default = default, help = help }
end

blend_fields.FACTORS = types.record {
  { "source", factor("one", "Multiplies the particle's colour.") },
  { "destination", factor("one_minus_source_alpha", "Multiplies what is behind it.") },
}

local NAMED = {
  multiply = { source = "destination_color", destination = "one_minus_source_alpha" },
  screen = { source = "one", destination = "one_minus_source_color" },
}

---@param emitter mote.EmitterDefinition
---@return mote.FactorPair? factors none for the blends that the runtime knows by name
function blend_fields.factors(emitter)
  return emitter.blend_factors or NAMED[emitter.blend]
end

--- Gives the first of an emitter's fields that cannot go with its blend.
---@param emitter mote.EmitterDefinition
---@return string? name
---@return string? diagnostic
function blend_fields.settle(emitter)
  if emitter.blend_factors and emitter.blend ~= "alpha" and emitter.blend ~= "premultiplied" then
    return "blend_factors", '`blend_factors` needs blend = "alpha" or "premultiplied"'
  end
  if emitter.cast_shadows and blend_fields.factors(emitter) then
    return "cast_shadows", '`cast_shadows` cannot go with `blend_factors`, "multiply" or "screen"'
  end
end

return blend_fields
