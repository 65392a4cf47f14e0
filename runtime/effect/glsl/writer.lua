--- Writes one part of the GLSL of an emitter's own kernels. Every number goes into a buffer and not into the text, so tuning a value
--- compiles nothing; and a user's names become indices, so no text of theirs reaches a shader.
local keys = require("runtime.math.keys")
local layout = require("runtime.effect.layout")
local points = require("runtime.effect.points")

local writer = {}

local AXES = { "x", "y", "z", "w" }
local TYPES = { [1] = "float", [3] = "vec3", [4] = "vec4" }
local SWIZZLES = { [1] = ".x", [3] = ".xyz", [4] = "" }

--- ENDLESS in shaders/layout/particles.glsl.
local ENDLESS = 1e30

local WHOLE_FLOATS = 1 << 24

--- FNV-1a.
---@param text string
---@return integer
function writer.hash(text)
  local hash = 0x811c9dc5
  for index = 1, #text do
    hash = (hash ~ text:byte(index)) * 0x01000193 & 0xffffffff
  end
  return hash
end

--- A list that gives each new entry the next index, from 0.
---@param list any[]
---@param entry any
---@return integer
function writer.index_in(list, entry)
  for index, other in ipairs(list) do
    if other == entry then return index - 1 end
  end
  list[#list + 1] = entry
  return #list - 1
end

--- As floats, with zeroes for those that are missing.
---@param numbers table<integer, number>
---@param count integer
---@return string
function writer.pack(numbers, count)
  local packed = {}
  for index = 1, count do
    packed[index] = string.pack("f", math.max(-ENDLESS, math.min(numbers[index] or 0, ENDLESS)))
  end
  return table.concat(packed)
end

--- What an emitter's row must hold, gathered as its code is written.
---@class mote.RowContents
---@field params (string|mote.ParamPart|false)[] their names, and false for the instance's time
---@field frames string[] as `writer.frame_key` gives them
---@field resolve fun(resource: table): integer
---@field events table<integer, string> the whole effect's names, by their numbers
---@field channels mote.Channel[]
---@field faults mote.Error[] what its Lua can fail with on the GPU, which reports one by its number here

---@class mote.Writer
---@field part string
---@field row mote.RowContents
---@field stored mote.Layout
---@field includes string[]
---@field lines string[]
---@field numbers number[]
---@field words? string the constants of a compiled function
---@field places? mote.Place[] where each line of that function came from
local Writer = {}
Writer.__index = Writer

---@param part string
---@param row mote.RowContents
---@param stored mote.Layout
---@return mote.Writer
function writer.new(part, row, stored)
  return setmetatable({ part = part, row = row, stored = stored, includes = {}, lines = {}, numbers = {} }, Writer)
end

---@param format string
function Writer:line(format, ...)
  self.lines[#self.lines + 1] = format:format(...)
end

--- Stores numbers from the start of a vec4, and gives its index.
---@param numbers number[]
---@return integer
function Writer:store(numbers)
  while #self.numbers % 4 ~= 0 do
    self.numbers[#self.numbers + 1] = 0
  end
  table.move(numbers, 1, #numbers, #self.numbers + 1, self.numbers)
  return (#self.numbers - #numbers) // 4
end

---@param number number
---@return string
function Writer:number(number)
  local index = #self.numbers
  self.numbers[index + 1] = number
  return ("%s_values[%d].%s"):format(self.part, index // 4, AXES[index % 4 + 1])
end

---@param name string|false
---@return string vec4
function Writer:row_param(name)
  return ("row_param(row, %du)"):format(writer.index_in(self.row.params, name))
end

---@param node string|boolean the name of a bound node, false for the emitter's own, or true for its instance's
---@param before? boolean as it was when the step began, and not at its end
---@return string
function writer.frame_key(node, before)
  return (before and "<" or ">") .. (type(node) == "string" and "node " .. node or tostring(node))
end

---@param key string
---@return string|boolean node
---@return boolean before
function writer.frame_of(key)
  return key:match("^.node (.*)") or key:sub(2) == "true", key:sub(1, 1) == "<"
end

--- A frame's place in the row, where it is added if this is its first use.
---@param row mote.RowContents
---@param node string|boolean
---@param before? boolean
---@return integer
function writer.frame_index(row, node, before)
  return writer.index_in(row.frames, writer.frame_key(node, before))
end

---@param node string|boolean
---@param before? boolean
---@return string CoordinateFrame
function Writer:frame(node, before)
  return ("row_frame(row, %du)"):format(writer.frame_index(self.row, node, before))
end

--- Returns GLSL for the asset index of a field or a mesh.
---@param resource table
---@return string uint
function Writer:resource(resource)
  self:include("library/asset_buffer")
  return ("uint(%s)"):format(self:number(self.row.resolve(resource)))
end

--- The number that stands for an event's name. It comes from the name, so that one in flight outlasts a reload.
---@param known table<integer, string> the effect's names so far, by their numbers
---@param name string
---@return integer
function writer.event_number(known, name)
  local number = writer.hash(name) % WHOLE_FLOATS
  while (known[number] or name) ~= name do
    number = (number + 1) % WHOLE_FLOATS
  end
  known[number] = name
  return number
end

--- Puts a file of shaders/library, which must have a guard, at the head of this part.
---@param name string
function Writer:include(name)
  writer.index_in(self.includes, ('#include "%s.glsl"\n'):format(name))
end

--- Puts what `write` writes and includes under an #ifdef.
---@param name string
---@param write fun()
function Writer:condition(name, write)
  local outer, first = self.includes, #self.lines + 1
  self.includes = {}
  write()
  table.insert(self.lines, first, ("#ifdef %s\n%s"):format(name, table.concat(self.includes)))
  self:line("#endif")
  self.includes = outer
end

local FORMS = {}

function FORMS.constant(self, value)
  if value.size == 1 then return self:number(value.numbers[1]) end
  return ("%s_values[%d]%s"):format(self.part, self:store(value.numbers), SWIZZLES[value.size])
end

function FORMS.param(self, value, name)
  local is_number = value.size == 1 or value.from ~= nil
  local column = value.at_birth and layout.find(self.stored, "param", value.name, is_number and "float" or "vec4", 1)
  local param = self:row_param(value.name)
  if column then param = ("born_param(p, %s, %du, %s)"):format(param, column, not is_number) end
  if not value.from then return param .. SWIZZLES[value.size] end
  return ("mix(%s, %s, %s.x)"):format(self:value(value.from, name), self:value(value.to, name), param)
end

function FORMS.range(self, value, name, stream)
  local from, to = self:value(value.from, name .. "<"), self:value(value.to, name .. ">")
  if value.size == 1 then return ("between(%s, %s, random(p.key, %s))"):format(from, to, stream) end
  return ("mix(%s, %s, %s(p.key, %s))"):format(from, to, value.size == 3 and "random3" or "random", stream)
end

function FORMS.choice(self, value, name, stream)
  local picked = ("int(random(p.key, %s) * %d.0)"):format(stream, #value.options)
  local all_constant = true
  for _, option in ipairs(value.options) do
    all_constant = all_constant and option.kind == "constant"
  end
  if all_constant then
    local first
    for _, option in ipairs(value.options) do
      local index = self:store(option.numbers)
      first = first or index
    end
    return ("%s_values[%d + %s]%s"):format(self.part, first, picked, SWIZZLES[value.size])
  end

  local function among(low, high)
    if low == high then return self:value(value.options[low], name .. "|" .. low) end
    local middle = (low + high) // 2
    return ("(%s < %d ? %s : %s)"):format(picked, middle, among(low, middle), among(middle + 1, high))
  end
  return among(1, #value.options)
end

function FORMS.parts(self, value, name)
  local parts = {}
  for index, part in ipairs(value.parts) do
    parts[index] = self:value(part, name .. "." .. index)
  end
  return ("%s(%s)"):format(TYPES[value.size], table.concat(parts, ", "))
end

function FORMS.point(self, point, name)
  local whole, rest = points.split(point.value)
  return ("Point(ivec3(%s), %s)"):format(self:value(whole, name), self:value(rest, name))
end

--- An expression in `p` and `row`. A particle's draw from a range depends on `name` and not on its neighbours, so it
--- outlasts edits to them.
---@param value mote.Value
---@param name string
---@param stream? string in place of the one that the name gives
---@return string
function Writer:value(value, name, stream)
  return FORMS[value.kind](self, value, name, stream or ("0x%08xu"):format(writer.hash(name)))
end

local function segment(self, from, to, name)
  if from.numbers and to.numbers then
    local start, rate = keys.segment(from.numbers[1], to.numbers[1])
    return ("through(t, %s, %s)"):format(self:number(start), self:number(rate))
  end
  local start = self:value(from, name .. "@")
  return ("through(t, %s, 1.0 / max(%s - %s, 1e-7))"):format(start, self:value(to, name .. "@"), start)
end

--- Writes a function that evaluates a curve, wave or gradient, and gives a call to it.
---@param curve mote.Curve
---@param name string
---@return string
function Writer:curve(curve, name)
  local type = curve.keys and TYPES[curve.keys[1].value.size] or "float"
  local result = TYPES[curve.size]
  self:line("%s %s(Particle p, Row row, float t) {", result, name)
  if curve.keys then
    self:line("    %s value = %s;", type, self:value(curve.keys[1].value, name .. 1))
    for index = 2, #curve.keys do
      local along = segment(self, curve.keys[index - 1].time, curve.keys[index].time, name)
      local value, ease = self:value(curve.keys[index].value, name .. index), keys.EASES[curve.keys[index].ease]
      if ease then
        self:include("library/ease")
        along = ("ease_by(%s, %s, %s)"):format(along, self:number(ease.bias), self:number(ease.slope))
      end
      self:line("    value = mix(value, %s, %s);", value, along)
    end
    self:line("    return %s(value);", result)
  else
    local function part(key)
      return self:value(curve[key], name .. key)
    end
    self:line(
      "    return %s(%s + %s * sin(TAU * %s * t + %s));",
      result,
      part("offset"),
      part("amplitude"),
      part("frequency"),
      part("phase")
    )
  end
  self:line("}")
  return ("%s(p, row, life_of(p))"):format(name)
end

--- Writes GLSL as a block, with each `$name` replaced as `gsub` would.
---@param glsl string
---@param replacement table|fun(name: string): string
function Writer:block(glsl, replacement)
  self:line("    {\n        %s\n    }", (glsl:gsub("%$([%a_]+)", replacement):gsub("\n", "\n        ")))
end

--- Writes the GLSL of a shape, a force or a collider as a block, with its fields filled in.
---@param glsl string
---@param fields table
---@param name string
---@param more? table<string, fun(): string> what else it may name
function Writer:snippet(glsl, fields, name, more)
  local written = {}
  local function write(key)
    if more and more[key] then return more[key]() end
    if type(fields[key]) == "boolean" then return tostring(fields[key]) end
    if fields[key].kind == "resource" then return self:resource(fields[key]) end
    return self:value(fields[key], name .. "." .. key)
  end
  self:block(glsl, function(key)
    written[key] = written[key] or write(key)
    return written[key]
  end)
end

---@class mote.Part
---@field code string
---@field values string its numbers, packed
---@field places? mote.Place[]

---@return mote.Part
function Writer:finish()
  local vectors, words, members = (#self.numbers + 3) // 4, self.words or "", ""
  if vectors > 0 then members = (" vec4 %s_values[%d];"):format(self.part, vectors) end
  if #words > 0 then members = ("%s uvec4 %s_words[%d];"):format(members, self.part, (#words + 15) // 16) end
  local head = "layout(std140, binding = UNIFORM_%s) uniform Values_%s {%s };\n"
  return {
    code = table.concat(self.includes)
      .. (members ~= "" and head:format(self.part:upper(), self.part, members) or "")
      .. table.concat(self.lines, "\n"),
    values = writer.pack(self.numbers, 4 * vectors) .. words,
    places = self.places,
  }
end

return writer
