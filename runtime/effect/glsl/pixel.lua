--- Writes an emitter's `pixel` in two parts. A kernel stages what it reads of `p` and `env`, after each particle's
--- material. The function itself then reads those for each pixel.
local functions = require("runtime.effect.glsl.functions")

local pixel = {}

local AXES = "xyzw"
local SIZES = { float = 1, vec2 = 2, vec3 = 3, vec4 = 4, uint = 1, bool = 1, mat3 = 3 }

--- Between two particles of a ribbon, all other types are blended.
local IS_WHOLE = { uint = true, bool = true }

local FROM_PX = { view = "px.to_eye" }

--- Where part of an input is staged.
---@class mote.StagedPiece
---@field vector integer from 0
---@field axes string

local function is_staged(input)
  return input.root ~= "px" and not input.resource
end

local function key_of(root, name)
  return root .. " " .. (name or "")
end

--- A far position has two pieces, and a matrix three.
---@param tree mote.Code
---@return table<string, { type: string, [integer]: mote.StagedPiece }> pieces of each input, by its key
---@return integer vectors
local function lay_out(tree)
  local by_key, used, is_whole = {}, {}, {}
  local function place(type)
    local vector, size, whole = 1, SIZES[type], IS_WHOLE[type] or false
    while used[vector] and (used[vector] + size > 4 or is_whole[vector] ~= whole) do
      vector = vector + 1
    end
    used[vector], is_whole[vector] = (used[vector] or 0) + size, whole
    return { vector = vector - 1, axes = AXES:sub(used[vector] - size + 1, used[vector]) }
  end
  for _, variable in ipairs(tree.inputs) do
    local input = variable.input
    if is_staged(input) and not by_key[key_of(input.root, input.name)] then
      local pieces = { type = input.type }
      for index = 1, input.type == "mat3" and 3 or input.far and 2 or 1 do
        pieces[index] = place(input.type)
      end
      by_key[key_of(input.root, input.name)] = pieces
    end
  end
  return by_key, #used
end

--- The vec4s that are staged for each particle.
---@param tree mote.Code
---@return integer
function pixel.vectors(tree)
  return (select(2, lay_out(tree)))
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
function pixel.inputs(out, emitter, params)
  local by_key, vectors = lay_out(emitter.pixel)
  local shader = functions.shader(out, emitter, "pixel", params)
  out:line("void stage_pixel_inputs(uint address, Particle p, Row row, vec3 base) {")
  for vector = 0, vectors - 1 do
    out:line("    uvec4 words%d = uvec4(0u);", vector)
  end
  for _, variable in ipairs(emitter.pixel.inputs) do
    local input = variable.input
    local values = is_staged(input) and { shader.input(input.root, input.name) } or {}
    for index, piece in ipairs(values[1] and by_key[key_of(input.root, input.name)] or {}) do
      local value = input.type == "mat3" and ("(%s)[%d]"):format(values[1], index - 1) or values[index]
      out:line(
        "    words%d.%s = %s(%s);",
        piece.vector,
        piece.axes,
        IS_WHOLE[input.type] and "uint" or "floatBitsToUint",
        value
      )
    end
  end
  for vector = 0, vectors - 1 do
    out:line("    stage(address + %du, words%d);", vector, vector)
  end
  out:line("}")
end

local function read_staged(pieces)
  local read = {}
  for index, piece in ipairs(pieces) do
    local form = IS_WHOLE[pieces.type] and "READ(staged, inputs + %du).%s" or "blended_floats(inputs + %du).%s"
    read[index] = form:format(piece.vector, piece.axes)
  end
  if pieces.type == "mat3" then return ("mat3(%s)"):format(table.concat(read, ", ")) end
  return pieces.type == "bool" and read[1] .. " != 0u" or read[1], read[2]
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
function pixel.body(out, emitter)
  local by_key, vectors = lay_out(emitter.pixel)
  local shader = { values = out.part .. "_words", first_fault = #out.row.faults + 1 }
  function shader.input(root, name)
    if root ~= "px" then return read_staged(by_key[key_of(root, name)]) end
    if name == "position" then return "vec3(view.eye_origin)", "view.eye_fraction + px.position" end
    return FROM_PX[name] or ("px." .. name)
  end
  function shader.resource(resource)
    return out:resource(resource)
  end
  function shader.output(name)
    return "result." .. name
  end
  local body = functions.body(out, emitter, "pixel", shader)
  if emitter.pixel.faults[1] then out:line("#define PIXEL_CAN_FAULT") end
  -- In WebGL, every sampler of an array counts against a shader's 16, even one that is never read.
  if emitter.textures[1] then
    out:line("layout(binding = UNIT_NAMED_TEXTURES) uniform sampler2DArray named_textures[%d];", #emitter.textures)
  end
  out:line("PixelResult run_pixel(Pixel px, uint end, uint rng_state) {")
  out:line("    PixelResult result = PixelResult(vec4(0.0), 1.0, 0u);")
  out:line("    uint inputs = end - %du, fault = 0u;\n    bool killed = false;", vectors)
  out:line("%s", body)
  out:line("    if (killed || fault != 0u) return PixelResult(vec4(0.0), 0.0, fault);\n    return result;\n}")
end

return pixel
