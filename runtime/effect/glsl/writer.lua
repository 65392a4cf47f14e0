--- Writes one part of an emitter's GLSL. Every number goes into a buffer and not into the text, so tuning a value
--- compiles nothing; and a user's names become indices, so no text of theirs reaches a shader.
local writer = {}

local AXES = { "x", "y", "z", "w" }
local TYPES = { [1] = "float", [3] = "vec3", [4] = "vec4" }
local SWIZZLES = { [1] = ".x", [3] = ".xyz", [4] = "" }

--- ENDLESS in shaders/layout.glsl.
local ENDLESS = 1e30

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

--- What an emitter's row must hold, gathered as its code is written.
---@class mote.RowContents
---@field params string[]
---@field frames (string|false)[] the names of bound nodes, and false for the emitter's own
---@field born string[]

---@class mote.Writer
---@field part string
---@field row mote.RowContents
---@field at_birth boolean whether this code runs only then
---@field lines string[]
---@field numbers number[]
local Writer = {}
Writer.__index = Writer

---@param part string
---@param row mote.RowContents
---@return mote.Writer
function writer.new(part, row)
  return setmetatable({ part = part, row = row, at_birth = part == "birth", lines = {}, numbers = {} }, Writer)
end

---@param format string
function Writer:line(format, ...)
  self.lines[#self.lines + 1] = format:format(...)
end

---@param name string
---@param wanted any
function Writer:switch(name, wanted)
  if wanted then self:line("#define %s", name) end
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

---@param name string
---@return string vec4
function Writer:row_param(name)
  return ("row.params[%d]"):format(writer.index_in(self.row.params, name))
end

---@param node string|false
---@return string mat3
function Writer:basis(node)
  return ("basis_of(row.frames[%d].axes)"):format(writer.index_in(self.row.frames, node))
end

local FORMS = {}

function FORMS.constant(self, value)
  if value.size == 1 then return self:number(value.numbers[1]) end
  return ("%s_values[%d]%s"):format(self.part, self:store(value.numbers), SWIZZLES[value.size])
end

function FORMS.param(self, value, name)
  local remembered = value.at_birth and not self.at_birth
  local param = remembered and ("p.born[%d]"):format(writer.index_in(self.row.born, value.name))
    or self:row_param(value.name)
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
    local length = to.numbers[1] - from.numbers[1]
    -- A segment of no length is a jump, and starts just early enough to have happened at its own time.
    local start = length > 0 and from.numbers[1] or from.numbers[1] - 1e-6
    return ("through(t, %s, %s)"):format(self:number(start), self:number(length > 0 and 1 / length or 1e7))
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
  self:line("%s %s(Particle p, Row row) {", type, name)
  self:line("    float t = life_of(p);")
  if curve.keys then
    self:line("    %s value = %s;", type, self:value(curve.keys[1].value, name .. 1))
    for index = 2, #curve.keys do
      local along = segment(self, curve.keys[index - 1].time, curve.keys[index].time, name)
      local value = self:value(curve.keys[index].value, name .. index)
      self:line("    value = mix(value, %s, %s);", value, curve.smooth and ("eased(%s)"):format(along) or along)
    end
    self:line("    return value;")
  else
    local function part(key)
      return self:value(curve[key], name .. key)
    end
    self:line(
      "    return %s + %s * sin(TAU * %s * t + %s);",
      part("offset"),
      part("amplitude"),
      part("frequency"),
      part("phase")
    )
  end
  self:line("}")
  return name .. "(p, row)"
end

--- Writes a shape's or a force's GLSL as a block, with its fields filled in.
---@param glsl string
---@param fields table
---@param name string
function Writer:snippet(glsl, fields, name)
  local filled = glsl:gsub("%$([%a_]+)", function(key)
    if key == "axes" then
      return (fields.node or fields.space == "local") and self:basis(fields.node or false) or "1.0"
    end
    if type(fields[key]) == "boolean" then return tostring(fields[key]) end
    return self:value(fields[key], name .. "." .. key)
  end)
  self:line("    {\n        %s\n    }", (filled:gsub("\n", "\n        ")))
end

--- The part's text, and its numbers as packed floats.
---@return { code: string, values: string }
function Writer:finish()
  local packed = {}
  for index, number in ipairs(self.numbers) do
    packed[index] = string.pack("f", math.max(-ENDLESS, math.min(number, ENDLESS)))
  end
  local head = ""
  if #packed > 0 then
    head = ("layout(std140, binding = UNIFORM_%s) uniform Values_%s { vec4 %s_values[%d]; };\n"):format(
      self.part:upper(),
      self.part,
      self.part,
      (#packed + 3) // 4
    )
  end
  return { code = head .. table.concat(self.lines, "\n"), values = table.concat(packed) }
end

return writer
