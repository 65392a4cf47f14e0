--- Drops the instructions that nothing needs, and writes the rest as GLSL. Only here do values get names and
--- constants get addresses, so the text depends on nothing that was dropped.
local Unit = require("runtime.compiler.unit")
local tables = require("runtime.compiler.types.tables")

local glsl_output = {}

local MOST_INSTRUCTIONS = 60000

--- The cap in loops.lua.
local MOST_PASSES = 4096

--- The library's long functions, and about how many instructions each is.
local LONG_CALLS = {
  noise_in = 100,
  curl_in = 100,
  wide_divide = 100,
  wide_shorten = 150,
  pair_floored = 100,
  pair_fmod = 100,
  sample_texture = 20,
}

local READ_WORD = {
  float = "uintBitsToFloat($values[%d].%s)",
  int = "int($values[%d].%s)",
  bool = "($values[%d].%s != 0u)",
}
local REPRESENTATIONS = { [0] = "x", "y", "z", "w" }

--- Text with gaps for the host: `$values`, `$fault3` for the fourth fault's number, and `$output1` for an lvalue.
---@class mote.code.GlslOutput
---@field text string[]
---@field places mote.code.Place[] of each line of the text
---@field inputs { name: string, input: mote.code.Input }[] variables that the text reads and does not declare
---@field outputs string[] fields
---@field words string
---@field faults { file: string, line: integer, message: string }[]
---@field kills boolean
---@field has_loops boolean
---@field most_instructions number that one call can run, where a long function of the library counts as many
---@field instructions_by_passes table<integer, integer> how many of its instructions can run at most so many times

---@return table<mote.code.IrNode, true>
local function find_live(roots)
  local live, stack, top = {}, table.move(roots, 1, #roots, 1, {}), #roots
  while top > 0 do
    local ir_node = stack[top]
    top = top - 1
    if not live[ir_node] then
      live[ir_node] = true
      local sources, block, count = ir_node.sources, ir_node.block, #ir_node
      for index = 1, count do
        stack[top + index] = ir_node[index]
      end
      top = top + count
      if sources then
        table.move(sources, 1, #sources, top + 1, stack)
        top = top + #sources
      end
      if block and block.owner and not live[block.owner] then
        top = top + 1
        stack[top] = block.owner
      end
    end
  end
  return live
end

---@class mote.code.Lister
---@field unit mote.code.Unit
---@field made mote.code.GlslOutput
---@field live table<mote.code.IrNode, true>
---@field names table<mote.code.IrNode, string>
---@field count integer of variables
---@field passes integer the most times that the line being written can run
---@field words string[]
---@field open table<mote.code.Block, true>
---@field line_of table<mote.code.IrNode, integer> for each instruction that is so far declared where it is worked out
---@field hoisted string[] declarations for the top
local Lister = {}
Lister.__index = Lister

function Lister:new_name()
  self.count = self.count + 1
  return "v" .. self.count
end

function Lister:hoist(ir_node, name)
  self.hoisted[#self.hoisted + 1] = ("%s %s = %s(0);"):format(ir_node.type, name, ir_node.type)
end

--- Gives the offset of the first.
function Lister:store(type, data)
  local words = self.words
  local offset = #words
  if offset + #data > tables.MOST_WORDS then self.unit:refuse(tables.TOO_MANY_WORDS) end
  for index, datum in ipairs(data) do
    if type == "float" then
      words[offset + index] = string.pack("f", datum)
    else
      words[offset + index] = string.pack("I4", datum == true and 1 or datum and datum & 0xffffffff or 0)
    end
  end
  return offset
end

function Lister:fill(ir_node)
  local count = #ir_node
  if count == 0 then return ir_node.form end
  if count == 1 then return ir_node.form:format(self:name(ir_node[1])) end
  if count == 2 then return ir_node.form:format(self:name(ir_node[1]), self:name(ir_node[2])) end
  local operands = {}
  for index = 1, count do
    operands[index] = self:name(ir_node[index])
  end
  return ir_node.form:format(table.unpack(operands))
end

--- The text for an IR node that has no block and no form, at its first use.
function Lister:introduce(ir_node)
  local made = self.made
  if ir_node.datum ~= nil then
    local offset = self:store(ir_node.type, { ir_node.datum })
    return READ_WORD[ir_node.type]:format(offset // 4, REPRESENTATIONS[offset % 4])
  end
  if ir_node.data then return self:store(ir_node.type, ir_node.data) .. "u" end
  if ir_node.fault then
    table.insert(made.faults, { file = ir_node.place.file, line = ir_node.place.line, message = ir_node.fault })
    return "$fault" .. #made.faults - 1
  end
  if ir_node.output then
    table.insert(made.outputs, ir_node.output)
    return "$output" .. #made.outputs
  end
  local name = self:new_name()
  if ir_node.input then
    table.insert(made.inputs, { name = name, input = ir_node.input })
  else
    self:hoist(ir_node, name)
  end
  return name
end

--- An instruction that is read outside its own block has its declaration moved to the top.
function Lister:name(ir_node)
  local name = self.names[ir_node]
  if not name then
    if ir_node.form then return self:fill(ir_node) end
    name = self:introduce(ir_node)
    self.names[ir_node] = name
  elseif self.line_of[ir_node] and not self.open[ir_node.block] then
    local text, line = self.made.text, self.line_of[ir_node]
    text[line], self.line_of[ir_node] = text[line]:gsub("%w+ ", "", 1), nil
    self:hoist(ir_node, name)
  end
  return name
end

function Lister:count_instructions(count)
  local made, passes = self.made, self.passes
  made.most_instructions = made.most_instructions + passes * count
  made.instructions_by_passes[passes] = (made.instructions_by_passes[passes] or 0) + count
end

function Lister:line(place, text)
  local made = self.made
  local line = #made.text + 1
  if line > MOST_INSTRUCTIONS then self.unit:refuse(Unit.TOO_LARGE) end
  made.text[line], made.places[line] = text, place
  self:count_instructions(1)
  return line
end

function Lister:write_if(ir_node, indent)
  self:line(ir_node.place, ("%sif (%s) {"):format(indent, self:name(ir_node[1])))
  self:write_block(ir_node.yes)
  local line = self:line(ir_node.place, indent .. "} else {")
  self:write_block(ir_node.no)
  if #self.made.text == line then
    self.made.text[line] = indent .. "}"
  else
    self:line(ir_node.place, indent .. "}")
  end
end

function Lister:write_loop(ir_node, indent)
  local name = self:new_name()
  self.names[ir_node], self.made.has_loops = name, true
  self:hoist(ir_node, name)
  -- This test never fails, though no driver can tell. Where every exit follows a value's one assignment, llvmpipe 22
  -- lets the SIMD lanes that go on overwrite that value in the lanes that have left.
  self:line(ir_node.place, ("%sfor (%s = 0; (uint(%s) & 0x80000000u) == 0u; %s++) {"):format(indent, name, name, name))
  local outer = self.passes
  self.passes = math.min(outer * ir_node.most_passes, MOST_PASSES)
  self:write_block(ir_node.body)
  self.passes = outer
  self:line(ir_node.place, indent .. "}")
end

function Lister:write_block(block)
  local live, indent = self.live, ("    "):rep(math.min(block.depth + 1, 8))
  self.open[block] = true
  for index = 1, #block do
    local ir_node = block[index]
    if live[ir_node] then
      self.unit.place = ir_node.place
      if ir_node.yes then
        self:write_if(ir_node, indent)
      elseif ir_node.body then
        self:write_loop(ir_node, indent)
      elseif ir_node.type then
        local text, name = self:fill(ir_node), self:new_name()
        local length = LONG_CALLS[ir_node.form:match("^[%l_]+")]
        if length then self:count_instructions(length) end
        self.names[ir_node] = name
        self.line_of[ir_node] = self:line(ir_node.place, indent .. ir_node.type .. " " .. name .. " = " .. text .. ";")
      else
        self.made.kills = self.made.kills or ir_node.kills == true
        self:line(ir_node.place, indent .. self:fill(ir_node))
      end
    end
  end
  if live[block.jump] then self:line(block.jump.place, indent .. block.jump.form) end
  self.open[block] = nil
end

---@param unit mote.code.Unit
---@return mote.code.GlslOutput
function glsl_output.of(unit)
  local made = { text = {}, places = {}, inputs = {}, outputs = {}, faults = {}, kills = false, has_loops = false }
  made.most_instructions, made.instructions_by_passes = 0, {}
  local lister = setmetatable({
    unit = unit,
    made = made,
    live = find_live(unit.roots),
    names = {},
    count = 0,
    passes = 1,
    words = {},
    open = {},
    line_of = {},
    hoisted = {},
  }, Lister)
  lister:line(unit.place, "")
  lister:write_block(unit.block)
  made.text[1], made.words = "    " .. table.concat(lister.hoisted, " "), table.concat(lister.words)
  return made
end

return glsl_output
