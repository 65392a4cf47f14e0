--- The records that an emitter's fields go into. Each is a struct of the same name in GLSL. A shared kernel fills that
--- struct from the emitter's table, and a specialised kernel from code that is written for the emitter.
local curves = require("runtime.effect.schema.curves")
local light_fields = require("runtime.effect.schema.light")
local record = require("runtime.effect.table.record")
local speed_curve = require("runtime.effect.speed_curve")
local writer = require("runtime.effect.glsl.writer")

local records = {}

--- What fills one slot. A random pick depends on `name`, or on `stream` if there is one, and not on any other field.
---@class mote.SlotSource
---@field value? mote.Value
---@field curve? mote.Curve
---@field name? string
---@field stream? integer

---@class mote.RecordType
---@field name string of the struct
---@field slots mote.RecordSlot[] each has an `absent` number, which it holds if it has no source
---@field sources fun(...: any): table<string, mote.SlotSource?>

---@param fields [string, integer, number?][] each a name, a size, and the number that stands in for it
---@return mote.RecordType
local function define(name, fields, sources)
  local slots = {}
  for index, field in ipairs(fields) do
    slots[index] = { name = field[1], size = field[2], absent = field[3] or 0 }
  end
  return { name = name, slots = record.lay_out(slots), sources = sources }
end

---@param value? mote.Value
---@param name string
---@return mote.SlotSource?
function records.value(value, name)
  return value and { value = value, name = name } or nil
end

---@param number number
---@return mote.SlotSource
function records.number(number)
  return { value = { kind = "constant", size = 1, numbers = { number } }, name = "" }
end

local value, number = records.value, records.number

local function curve(keys, name)
  return keys and { curve = keys, name = name } or nil
end

local function add_fields(sources, emitter, names, only_given)
  for name in names:gmatch("%S+") do
    sources[name] = (emitter.given[name] or not only_given) and value(emitter[name], name) or nil
  end
  return sources
end

records.LAUNCH = define("Launch", {
  { "direction", 3 },
  { "offset", 3 },
  { "velocity", 3 },
  { "ribbon_axis", 3 },
  { "spread", 1 },
  { "speed", 1 },
  { "inherit_velocity", 1 },
  { "lifetime", 1 },
  { "mass", 1 },
  { "angle", 1 },
  { "spin", 1 },
}, function(emitter)
  local sources = add_fields({}, emitter, "offset velocity spread speed inherit_velocity")
  sources.direction = emitter.direction ~= "outward" and value(emitter.direction, "direction") or nil
  sources.ribbon_axis = value(emitter.ribbon and emitter.ribbon.axis, "ribbon.axis")
  for index, name in ipairs { "lifetime", "mass", "angle", "spin" } do
    sources[name] = { value = emitter[name], name = name, stream = index - 1 }
  end
  return sources
end)

records.BODY = define(
  "Body",
  { { "wrap_size", 3 }, { "mass_factor", 1, 1 }, { "radius", 1 }, { "trail_seconds", 1 }, { "speed_factor", 1, 1 } },
  function(emitter)
    return add_fields({
      wrap_size = value(emitter.wrap and emitter.wrap.size, "wrap"),
      mass_factor = curve(emitter.mass_over_life, "mass_over_life"),
      speed_factor = curve(emitter.speed_over_life, "speed_over_life"),
      trail_seconds = value(emitter.trail and emitter.trail.length, "trail.length"),
    }, emitter, "radius", true)
  end
)

local function add_flipbook(sources, emitter)
  local flipbook = emitter.flipbook
  sources.cells = emitter.atlas and number(emitter.atlas.columns * emitter.atlas.rows)
  if not flipbook then return end
  sources.first_frame = value(flipbook.first, "flipbook.first")
  sources.frame_count = value(flipbook.count, "flipbook.count")
  sources.frame_rate = value(flipbook.fps, "flipbook.fps") or value(flipbook.cycles, "flipbook.cycles")
end

records.APPEARANCE = define("Appearance", {
  { "color", 4 },
  { "color_factor", 4, 1 },
  { "pivot", 3 },
  { "size", 1 },
  { "size_factor", 1, 1 },
  { "aspect", 1 },
  { "intensity", 1 },
  { "min_pixels", 1 },
  { "stretch", 1 },
  { "depth_fade", 1 }, -- or the depth of a decal, which has none
  { "near_fade", 1 },
  { "frame", 1 },
  { "cells", 1 },
  { "first_frame", 1 },
  { "frame_count", 1 },
  { "frame_rate", 1, 1 }, -- frames a second, or cycles in a life
  { "light_wrap", 1 },
  { "max_distance", 1 },
  { "intensity_factor", 1, 1 },
}, function(emitter, max_distance)
  local sources = {
    color_factor = curve(emitter.color_over_life, "color_over_life"),
    size_factor = curve(emitter.size_over_life, "size_over_life"),
    intensity_factor = curve(emitter.intensity_over_life, "intensity_over_life"),
    stretch = speed_curve.stretch(emitter),
    light_wrap = value(emitter.lit and emitter.light_wrap, "wrap"),
    max_distance = value(max_distance, "max_distance"),
  }
  add_flipbook(sources, emitter)
  add_fields(sources, emitter, "color pivot size aspect intensity min_pixels frame")
  add_fields(sources, emitter, "depth_fade near_fade", true)
  if emitter.decal then sources.depth_fade = value(emitter.decal.depth, "decal.depth") end
  return sources
end)

--- See orientation.lua, which also fills records of this type with the keys of `spin_over_life`.
records.ORIENTATION = define("Orientation", {
  { "axis_and_angle", 4 },
  { "euler_angles", 3 },
  { "angular_velocity", 3 },
  { "scale", 3, 1 },
  { "scale_factor", 3, 1 },
  { "key_x", 1 },
  { "key_y", 1 },
  { "key_z", 1 },
  { "key_w", 1 },
}, function(emitter)
  local sources = { scale_factor = curve(emitter.scale_over_life, "scale_over_life") }
  sources[emitter.rotation.size == 4 and "axis_and_angle" or "euler_angles"] = value(emitter.rotation, "rotation")
  return add_fields(sources, emitter, "angular_velocity scale", true)
end)

records.STRIP = define("Strip", {
  { "color", 4, 1 },
  { "color_factor", 4, 1 },
  { "head_offset", 3 },
  { "head_axis", 3 },
  { "width", 1 },
  { "width_factor", 1, 1 },
  { "tile", 1 },
  { "greatest_width_factor", 1, 1 },
}, function(emitter)
  local strip = emitter.trail or emitter.ribbon
  return {
    color = value(strip.color, "trail.color"),
    color_factor = curve(strip.color_over_length, "color_over_length"),
    head_offset = value(emitter.ribbon and emitter.offset, "offset"),
    head_axis = value(strip.axis, "ribbon.axis"),
    width = value(strip.width, "trail.width"),
    width_factor = curve(strip.width_over_length, "width_over_length"),
    greatest_width_factor = strip.width_over_length and number(curves.largest(strip.width_over_length)),
    tile = value(strip.tile, "tile"),
  }
end)

--- Piece 0 of a flare is its glow, and the others are its ghosts.
records.FLARE_PIECE = define(
  "FlarePiece",
  { { "color", 4, 1 }, { "radius", 1 }, { "position", 1 }, { "size", 1 }, { "shape", 1 } },
  function(flare, index)
    local sources, ghost = { radius = value(flare.radius, "flare.radius") }, flare.ghosts[index]
    for _, name in ipairs(ghost and { "color", "position", "size" } or {}) do
      sources[name] = value(ghost[name], ("ghost%d.%s"):format(index, name))
    end
    sources.shape = ghost and number(writer.index_in(light_fields.SHAPES, ghost.shape))
    return sources
  end
)

records.MATERIAL = define("MaterialValues", {
  { "uv_scroll", 3 },
  { "uv_scale", 3 },
  { "uv_offset", 3 },
  { "mask_offset", 3 },
  { "mask_scroll", 3 },
  { "mask_scale", 3 },
  { "fresnel", 1 },
  { "specular", 1 },
  { "shininess", 1 },
  { "distortion", 1 },
}, function(emitter)
  return add_fields({
    mask_scroll = value(emitter.mask and emitter.mask.scroll, "mask.scroll"),
    mask_scale = value(emitter.mask and emitter.mask.scale, "mask.scale"),
    mask_offset = value(emitter.mask and emitter.mask.offset, "mask.offset"),
  }, emitter, "uv_scroll uv_scale uv_offset fresnel specular shininess distortion")
end)

records.EROSION = define("Erosion", {
  { "edge_color", 4 },
  { "offset", 3 },
  { "scroll", 3 },
  { "scale", 3 },
  { "amount", 1 },
  { "softness", 1 },
  { "edge_width", 1 },
  { "edge_intensity", 1 },
}, function(erode)
  local sources = { amount = (erode.amount.kind and value or curve)(erode.amount, "erode.amount") }
  local names = erode.edge_color and "scroll scale offset softness edge_color edge_width edge_intensity"
    or "scroll scale offset softness"
  for name in names:gmatch("%S+") do
    sources[name] = value(erode[name], "erode." .. name)
  end
  return sources
end)

records.RAMP_KEY = define(
  "RampKey",
  { { "color", 4 }, { "time", 1 }, { "bias", 1 }, { "slope", 1 } },
  function(key, index, ease)
    return {
      color = value(key.value, "color_ramp" .. index),
      time = value(key.time, "color_ramp time" .. index),
      bias = number(ease.bias),
      slope = number(ease.slope),
    }
  end
)

records.LIGHT = define("Light", { { "intensity", 1 }, { "range", 1 } }, function(light)
  return { intensity = value(light.intensity, "light.intensity"), range = value(light.range, "light.range") }
end)

--- See actions.lua. An action along the path has a rate for its `count`.
records.ACTION = define("ActionValues", {
  { "chance", 1, 1 },
  { "count", 1, 1 },
  { "rate_per_meter", 1 },
  { "velocity_share", 1 },
  { "size_share", 1 },
  { "event", 1 },
}, function(sources)
  return sources
end)

--- The first value of a column that a reload adds.
records.COLUMN = define("ColumnValue", { { "vector", 4 } }, function(source)
  return { vector = source }
end)

records.ALL = {
  records.LAUNCH,
  records.BODY,
  records.APPEARANCE,
  records.ORIENTATION,
  records.STRIP,
  records.FLARE_PIECE,
  records.MATERIAL,
  records.EROSION,
  records.RAMP_KEY,
  records.LIGHT,
  records.ACTION,
  records.COLUMN,
}

return records
