--- The size, colour, rotation, texture and blend of a .pex or a .plist.
local errors = require("runtime.base.errors")
local literal = require("bindings.import.literal")
local pictures = require("bindings.import.pictures")

local LIFE = "local life = p.age / p.lifetime"

--- OpenGL's codes. The players draw on an opaque surface, whose alpha is one.
local FACTORS = {
  [0] = "zero",
  [1] = "one",
  [768] = "source_color",
  [769] = "one_minus_source_color",
  [770] = "source_alpha",
  [771] = "one_minus_source_alpha",
  [772] = "one",
  [773] = "zero",
  [774] = "destination_color",
  [775] = "one_minus_destination_color",
  [776] = "zero",
}

---@param emitter mote.ScriptEmitter
local function write_over_life(emitter, format, ...)
  if emitter.code.look[1] ~= LIFE then table.insert(emitter.code.look, 1, LIFE) end
  emitter:write("look", format, ...)
end

local function is_fixed(interval)
  return interval[1] == interval[2]
end

---@param design mote.Design
---@param emitter mote.ScriptEmitter
local function write_size(design, emitter)
  local start, finish = design.settings:interval("startParticleSize"), design.settings:interval("finishParticleSize")
  local keeps = not design.is_starling and design.settings:number("finishParticleSize") == -1
  local function floored(size)
    return size[2] <= 0 and { 0, 0 } or size
  end
  start, finish = floored(start), floored(finish)
  if start[1] < 0 or finish[1] < 0 and not keeps then
    emitter:attribute("start_size", literal.range(start))
    if keeps then return emitter:write("look", "p.size = math.max(p.start_size, 0)") end
    emitter:attribute("finish_size", literal.range(finish))
    write_over_life(emitter, "p.size = mote.math.mix(math.max(p.start_size, 0), math.max(p.finish_size, 0), life)")
  elseif keeps or is_fixed(start) and is_fixed(finish) and start[1] == finish[1] then
    emitter:set("size", literal.range(start))
  else
    emitter:set("size", "1")
    emitter:set("size_over_life", ("mote.curve { %s, %s }"):format(literal.range(start), literal.range(finish)))
  end
end

--- An interval for each channel.
---@param settings mote.Settings
---@return mote.Interval[]
local function read_color(settings, name)
  local color = {}
  for index, channel in ipairs { "Red", "Green", "Blue", "Alpha" } do
    color[index] = settings:interval(name .. channel, name .. "Variance" .. channel)
  end
  return color
end

--- A range of colours lies along a line, so it can stand for one varying channel, and only if that is never clamped.
local function plain_color(color)
  local low, high, varying = {}, {}, 0
  for index, channel in ipairs(color) do
    if channel[1] < 0 or channel[2] > 1 then return nil end
    low[index], high[index], varying = channel[1], channel[2], varying + (is_fixed(channel) and 0 or 1)
  end
  return varying <= 1 and literal.between(literal.color(low), literal.color(high)) or nil
end

---@param design mote.Design
---@param emitter mote.ScriptEmitter
local function write_color(design, emitter, start, finish)
  local first, last = plain_color(start), plain_color(finish)
  if first and first == last and not first:find("range") then return emitter:change("color", first, '"#ffffff"') end
  if first and last then return emitter:set("color_over_life", ("mote.gradient { %s, %s }"):format(first, last)) end
  for index, name in ipairs { "start", "finish" } do
    local color = index == 1 and start or finish
    emitter:attribute(name .. "_rgb", literal.box { table.unpack(color, 1, 3) })
    emitter:attribute(name .. "_alpha", literal.range(color[4]))
    -- cocos2d-x clamps the two ends, and Starling what lies between them.
    local value = ("mote.color(p.@_rgb.x, p.@_rgb.y, p.@_rgb.z, p.@_alpha)"):gsub("@", name)
    write_over_life(
      emitter,
      design.is_starling and "local %s = %s" or "local %s = mote.math.clamp(%s, 0, 1)",
      name,
      value
    )
  end
  local mixed = "mote.math.mix(start, finish, life)"
  emitter:write("look", design.is_starling and "p.color = mote.math.clamp(%s, 0, 1)" or "p.color = %s", mixed)
end

---@param design mote.Design
---@param emitter mote.ScriptEmitter
local function write_rotation(design, emitter)
  local start, finish = design.settings:interval("rotationStart"), design.settings:interval("rotationEnd")
  local life, clockwise = design.settings:interval("particleLifespan"), -design.up * math.pi / 180
  local holds_still = is_fixed(start) and is_fixed(finish) and start[1] == finish[1]
  if holds_still or is_fixed(start) and is_fixed(life) and life[1] >= 0.01 then
    emitter:change("angle", literal.range(start, clockwise), "0")
    if holds_still then return end
    return emitter:set("spin", literal.range({ finish[1] - start[1], finish[2] - start[1] }, clockwise / life[1]))
  end
  emitter:attribute("start_angle", literal.range(start, clockwise))
  emitter:attribute("finish_angle", literal.range(finish, clockwise))
  write_over_life(emitter, "p.angle = p.angle + mote.math.mix(p.start_angle, p.finish_angle, life)")
end

--- Gives the emitter's `blend`, and its `blend_factors` if it needs any.
---@param from string the source factor
---@param to string the destination factor
---@param is_opaque boolean whether the particles' own alpha is always 1
local function nearest_blend(from, to, is_opaque)
  if from == "source_alpha" or from == "one" and is_opaque then
    if to == "one" then return "add" end
    if to == "one_minus_source_alpha" then return "alpha" end
  end
  if is_opaque and from == "one" and to == "one_minus_source_color" then return "screen" end
  if is_opaque and from == "destination_color" and to == "one_minus_source_alpha" then return "multiply" end
  if from == "one" and to == "one_minus_source_alpha" then return "premultiplied" end
  local factors = '{ source = "%s", destination = "%s" }'
  if from == "source_alpha" then return "alpha", factors:format("one", to) end
  return is_opaque and "alpha" or "premultiplied", factors:format(from, to)
end

--- The players premultiply a texture's sRGB values as they load it, and a source factor of alpha then applies its alpha
--- again. mote applies it once, so the texture must carry the other time. With "premultiplied" mote does not apply it
--- at all, and expects that to have been done in linear light.
---@param design mote.Design
---@return string blend
---@return string? factors
---@return "srgb"|"linear"|nil space in which the texture's colours are to be multiplied by its alpha
local function choose_blend(design, is_opaque)
  local settings = design.settings
  if not (settings:text("blendFuncSource") or settings:text("blendFuncDestination")) then return "alpha" end
  local source, destination = settings:number("blendFuncSource", 770), settings:number("blendFuncDestination", 771)
  local from, to = FACTORS[source], FACTORS[destination]
  if not (from and to) then
    design.script:lose("The blend %.0f/%.0f is not a pair of OpenGL's factors, so it is alpha.", source, destination)
    return "alpha"
  end
  -- For this one pair, both players multiply the colour by its alpha first, as "alpha" does.
  if source == 1 and destination == 771 then return "alpha" end
  local blend, factors = nearest_blend(from, to, is_opaque)
  return blend, factors, from == "source_alpha" and "srgb" or blend == "premultiplied" and "linear" or nil
end

---@param design mote.Design
---@param emitter mote.ScriptEmitter
local function write_texture(design, emitter, space)
  local name = design.settings:text("textureFileName")
  local data, line = design.settings:text("textureImageData")
  local beside = name and design.read_beside(name)
  local bytes = beside or data and pictures.unwrap(data, line)
  if not bytes then
    local missing = name and ("The texture %s is not beside the file"):format(errors.show(name)) or "It has no texture"
    return design.script:lose("%s, so a soft dot stands in.", missing)
  end
  local image = pictures.decode(bytes, beside and "the texture " .. errors.show(name) or "the embedded texture")
  local is_changed = space and pictures.premultiply(image, space)
  emitter:set("texture", design.script:texture(is_changed and image:encode() or pictures.png(image, bytes)))
  local width, height = image:size()
  if design.is_starling then emitter:change("aspect", literal.number(height / width), "1") end
end

---@param design mote.Design
---@param emitter mote.ScriptEmitter
return function(design, emitter)
  local start, finish = read_color(design.settings, "startColor"), read_color(design.settings, "finishColor")
  local blend, factors, space = choose_blend(design, start[4][1] >= 1 and finish[4][1] >= 1)
  write_size(design, emitter)
  write_color(design, emitter, start, finish)
  write_rotation(design, emitter)
  write_texture(design, emitter, space)
  emitter:set("blend", literal.string(blend))
  if factors then emitter:set("blend_factors", factors) end
end
