--- Drops the instructions that nothing needs, and writes the rest as GLSL. Only here do values get names and
--- constants get addresses, so the text depends on nothing that was dropped.
local Unit = require("runtime.compiler.unit")
local tables = require("runtime.compiler.types.tables")

local listing = {}

local MOST_INSTRUCTIONS = 60000

local READ_WORD = {
  float = "uintBitsToFloat($values[%d].%s)",
  int = "int($values[%d].%s)",
  bool = "($values[%d].%s != 0u)",
}
local LANES = { [0] = "x", "y", "z", "w" }

--- Text with gaps for the host: `$values`, `$fault3` for the fourth fault's number, and `$output1` for an lvalue.
---@class mote.code.Listing
---@field text string[]
---@field places mote.code.Place[] of each line of the text
---@field inputs { name: string, input: mote.code.Input }[] variables that the text reads and does not declare
---@field outputs string[] fields
---@field words string
---@field faults { file: string, line: integer, message: string }[]
---@field kills boolean
---@field has_loops boolean

---@return table<mote.code.Term, true>
local function find_live(roots)
  local live, stack, top = {}, table.move(roots, 1, #roots, 1, {}), #roots
  while top > 0 do
    local term = stack[top]
    top = top - 1
    if not live[term] then
      live[term] = true
      local sources, block, count = term.sources, term.block, #term
      for index = 1, count do
        stack[top + index] = term[index]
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
---@field made mote.code.Listing
---@field live table<mote.code.Term, true>
---@field names table<mote.code.Term, string>
---@field count integer of variables
---@field words string[]
---@field open table<mote.code.Block, true>
---@field line_of table<mote.code.Term, integer> for each instruction that is so far declared where it is worked out
---@field hoisted string[] declarations for the top
local Lister = {}
Lister.__index = Lister

function Lister:new_name()
  self.count = self.count + 1
  return "v" .. self.count
end

function Lister:hoist(term, name)
  self.hoisted[#self.hoisted + 1] = ("%s %s = %s(0);"):format(term.type, name, term.type)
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

function Lister:fill(term)
  local count = #term
  if count == 0 then return term.form end
  if count == 1 then return term.form:format(self:name(term[1])) end
  if count == 2 then return term.form:format(self:name(term[1]), self:name(term[2])) end
  local operands = {}
  for index = 1, count do
    operands[index] = self:name(term[index])
  end
  return term.form:format(table.unpack(operands))
end

--- The text for a term that belongs to no block, at its first use.
function Lister:introduce(term)
  local made = self.made
  if term.form then return self:fill(term) end
  if term.datum ~= nil then
    local offset = self:store(term.type, { term.datum })
    return READ_WORD[term.type]:format(offset // 4, LANES[offset % 4])
  end
  if term.data then return self:store(term.type, term.data) .. "u" end
  if term.fault then
    table.insert(made.faults, { file = term.place.file, line = term.place.line, message = term.fault })
    return "$fault" .. #made.faults - 1
  end
  if term.output then
    table.insert(made.outputs, term.output)
    return "$output" .. #made.outputs
  end
  local name = self:new_name()
  if term.input then
    table.insert(made.inputs, { name = name, input = term.input })
  else
    self:hoist(term, name)
  end
  return name
end

--- An instruction that is read outside its own block has its declaration moved to the top.
function Lister:name(term)
  local name = self.names[term]
  if not name then
    name = self:introduce(term)
    self.names[term] = name
  elseif self.line_of[term] and not self.open[term.block] then
    local text, line = self.made.text, self.line_of[term]
    text[line], self.line_of[term] = text[line]:gsub("%w+ ", "", 1), nil
    self:hoist(term, name)
  end
  return name
end

function Lister:line(place, text)
  local made = self.made
  local line = #made.text + 1
  if line > MOST_INSTRUCTIONS then self.unit:refuse(Unit.TOO_LARGE) end
  made.text[line], made.places[line] = text, place
  return line
end

function Lister:write_if(term, indent)
  self:line(term.place, ("%sif (%s) {"):format(indent, self:name(term[1])))
  self:write_block(term.yes)
  local line = self:line(term.place, indent .. "} else {")
  self:write_block(term.no)
  if #self.made.text == line then
    self.made.text[line] = indent .. "}"
  else
    self:line(term.place, indent .. "}")
  end
end

function Lister:write_loop(term, indent)
  local name = self:new_name()
  self.names[term], self.made.has_loops = name, true
  self:hoist(term, name)
  -- This test never fails, though no driver can tell. Where every exit follows a value's one assignment, llvmpipe 22 lets
  -- the lanes that go on overwrite it in those that have left.
  self:line(term.place, ("%sfor (%s = 0; (uint(%s) & 0x80000000u) == 0u; %s++) {"):format(indent, name, name, name))
  self:write_block(term.body)
  self:line(term.place, indent .. "}")
end

function Lister:write_block(block)
  local live, indent = self.live, ("    "):rep(math.min(block.depth + 1, 8))
  self.open[block] = true
  for index = 1, #block do
    local term = block[index]
    if live[term] then
      self.unit.place = term.place
      if term.yes then
        self:write_if(term, indent)
      elseif term.body then
        self:write_loop(term, indent)
      elseif term.type then
        local text, name = self:fill(term), self:new_name()
        self.names[term] = name
        self.line_of[term] = self:line(term.place, indent .. term.type .. " " .. name .. " = " .. text .. ";")
      else
        self.made.kills = self.made.kills or term.kills == true
        self:line(term.place, indent .. self:fill(term))
      end
    end
  end
  if live[block.jump] then self:line(block.jump.place, indent .. block.jump.form) end
  self.open[block] = nil
end

---@param unit mote.code.Unit
---@return mote.code.Listing
function listing.of(unit)
  local made = { text = {}, places = {}, inputs = {}, outputs = {}, faults = {}, kills = false, has_loops = false }
  local lister = setmetatable({
    unit = unit,
    made = made,
    live = find_live(unit.roots),
    names = {},
    count = 0,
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

return listing
