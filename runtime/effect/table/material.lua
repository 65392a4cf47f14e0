--- An emitter's material in its table. shaders/render/materials/layout.glsl says what is staged from it.
local constants = require("runtime.effect.table.constants")
local keys = require("runtime.math.keys")
local packer = require("runtime.effect.table.packer")
local pixel = require("runtime.effect.glsl.pixel")
local records = require("runtime.effect.table.records")

local material = {}

local C = constants.numbers

--- The vec4s of each part of a staged material. A ramp takes one for each key.
local HEAD_VECTORS, TINT_VECTORS = 4, 1
local PART_VECTORS = { IS_DECAL = 3, HAS_MASK = 1, ERODES = 3, DISTORTS = 1 }

--- Whether its meshes have their backs drawn before their fronts, which takes two passes.
---@param emitter mote.EmitterDefinition
---@return boolean
function material.draws_backs_first(emitter)
  local needs_no_order = emitter.blend == "add" or emitter.blend == "distort"
  local is_solid = emitter.blend == "cutout" and emitter.depth_test
  return emitter.mesh ~= nil and emitter.two_sided == true and not (needs_no_order or is_solid)
end

local function hides_backs(emitter)
  if emitter.two_sided ~= nil then return not emitter.two_sided end
  return emitter.mesh ~= nil and emitter.blend ~= "add" and not (emitter.blend == "cutout" and emitter.depth_test)
end

---@param emitter mote.EmitterDefinition
local function flags_of(emitter)
  return constants.join {
    IS_DECAL = emitter.decal,
    HAS_MASK = emitter.mask,
    ERODES = emitter.erode,
    ERODES_BY_TEXTURE = emitter.erode and emitter.erode.texture,
    HAS_HIGHLIGHTS = emitter.given.specular,
    DISTORTS = emitter.blend == "distort",
    HIDES_BACKS = hides_backs(emitter),
    IGNORES_DEPTH = not emitter.depth_test,
  }
end

--- Whether its pixels need their place in the world or their normal, lighting aside.
---@param emitter mote.EmitterDefinition
---@return boolean
function material.reads_surface(emitter)
  local px = emitter.pixel and emitter.pixel.px or {}
  return emitter.given.fresnel or emitter.blend == "distort" or px.position or px.normal or px.view or false
end

--- Whether it needs the copy of the scene's depth.
---@param emitter mote.EmitterDefinition
---@return boolean
function material.reads_depth(emitter)
  return emitter.decal ~= nil or emitter.pixel ~= nil and emitter.pixel.px.depth_gap == true
end

--- The vec4s that are staged for each particle, or 0 if it has no material.
---@param emitter mote.EmitterDefinition
---@return integer
function material.vectors(emitter)
  if not emitter.has_material then return 0 end
  local vectors, flags = HEAD_VECTORS, flags_of(emitter)
  for name, count in pairs(PART_VECTORS) do
    if flags & C[name] ~= 0 then vectors = vectors + count end
  end
  return vectors
    + (emitter.color_ramp and #emitter.color_ramp.keys or 0)
    + (emitter.pixel and TINT_VECTORS + pixel.vectors(emitter.pixel) or 0)
end

local function reserve(out, type)
  return out:reserve(packer.record_texels(type.slots))
end

--- Adds a record of MaterialValues, one of Erosion, and a RampKey for each key. The head of the first also has the
--- material's flags, its staged vectors and the number of those keys.
---@param out mote.TablePacker
---@param emitter mote.EmitterDefinition
---@return integer address
function material.add(out, emitter)
  local ramp = emitter.color_ramp and emitter.color_ramp.keys or {}
  local first, erosion, ramp_keys = reserve(out, records.MATERIAL), reserve(out, records.EROSION), {}
  for index in ipairs(ramp) do
    ramp_keys[index] = reserve(out, records.RAMP_KEY)
  end
  local words = { flags_of(emitter), material.vectors(emitter), #ramp }
  out:set_record(first, records.MATERIAL.slots, records.MATERIAL.sources(emitter), words)
  out:set_record(erosion, records.EROSION.slots, emitter.erode and records.EROSION.sources(emitter.erode) or {})
  for index, key in ipairs(ramp) do
    local sources = records.RAMP_KEY.sources(key, index, keys.EASES[key.ease or "linear"])
    out:set_record(ramp_keys[index], records.RAMP_KEY.slots, sources)
  end
  return first
end

return material
