--- One compilation: the instructions so far, the line that they come from, and the limits on its size.
local errors = require("runtime.base.errors")

---@alias mote.code.Place { file: string, line: integer }

--- A GLSL value or statement. One that has a `block` is worked out there, once. Any other is written where it is used.
---@class mote.code.IrNode
---@field type? string GLSL's; a statement has none
---@field form? string its text, with `%s` for each operand
---@field [integer] mote.code.IrNode its operands
---@field block? mote.code.Block
---@field place? mote.code.Place
---@field sources? mote.code.IrNode[] what must be kept with it: the copies into a variable, or the ways out of a loop
---@field datum? number|boolean makes it a word of the uniform block
---@field data? (number|boolean)[] makes it the offset of these in the uniform block
---@field input? mote.code.Input
---@field output? string makes it the host's lvalue for this field
---@field fault? string makes it the number of a fault with this message
---@field kills? boolean
---@field yes? mote.code.Block of an `if`
---@field no? mote.code.Block of an `if`
---@field body? mote.code.Block of a loop, whose own value counts its passes from 0
---@field most_passes? integer of a loop

---@class mote.code.Block
---@field [integer] mote.code.IrNode
---@field owner? mote.code.IrNode the `if` or the loop
---@field jump? mote.code.IrNode the `break` that ends it
---@field depth integer

---@class mote.code.Unit
---@field context mote.CodeContext
---@field place mote.code.Place
---@field block mote.code.Block where instructions go
---@field state mote.code.State
---@field roots mote.code.IrNode[] statements that are kept whatever reads them
---@field loops mote.code.Loop[]
---@field budget mote.code.IrNode the passes that are left at run time
---@field most_passes mote.code.IrNode what the budget starts at
---@field loop_depth integer how many loops are open, through all calls
---@field passes number the most passes that the static loops so far can make
---@field parent_place? mote.code.Place where env.parent is first read
---@field deferred_error? string a refusal that stands unless a further look at the open loops clears it
---@field depth integer of the interpreter's own recursion
---@field work number
---@field last_id integer of slots and references
---@field known table<any, mote.code.Value> the value that stands for each table and function of the VM
---@field builtins table<function, mote.code.Value>
---@field grid_asset_indices table<mote.Grid, mote.code.IrNode>
---@field curve_words table<mote.PlainKey, table<string|integer, mote.code.IrNode>>
---@field constant_pool mote.code.Shelves
---@field run fun(unit: mote.code.Unit, call_frame: mote.code.CoordinateFrame, body: mote.syntax.Statement[]): boolean
---@field deliver? fun(unit: mote.code.Unit, results: mote.code.Value[]) takes what the outermost function returns
local Unit = {}
Unit.__index = Unit

local MOST_WORK, MOST_DEPTH, MOST_BLOCKS_DEEP = 500000, 600, 250

Unit.TRUE = { type = "bool", form = "true" }
Unit.FALSE = { type = "bool", form = "false" }

--- Raised to leave a path that `deferred_error` explains.
Unit.DEAD_END = {}

Unit.TOO_LARGE = "this is too much code, with every call written out in place: call helpers from fewer places, "
  .. "or repeat them with a `for` loop"

local TOO_DEEP = "this is nested too deeply: split it into several statements, with locals"

---@param context mote.CodeContext
---@param place mote.code.Place
---@return mote.code.Unit
function Unit.new(context, place)
  return setmetatable({
    context = context,
    place = place,
    block = { depth = 0 },
    state = {},
    roots = {},
    loops = {},
    loop_depth = 0,
    passes = 0,
    depth = 0,
    work = 0,
    last_id = 0,
    known = {},
    grid_asset_indices = {},
    curve_words = {},
    constant_pool = { numbers = {}, count = 0, columns = {} },
  }, Unit)
end

--- Says where the next instructions and refusals come from.
---@param call_frame mote.code.CoordinateFrame
---@param line integer
function Unit:at(call_frame, line)
  local place = self.place
  if place.line ~= line or place.file ~= call_frame.file then self.place = { file = call_frame.file, line = line } end
end

local function word(self, format, ...)
  return ("%s:%d: %s: %s"):format(self.place.file, self.place.line, self.context.label, format:format(...))
end

---@param format string
---@return any never
function Unit:refuse(format, ...)
  return errors.raise_at(nil, word(self, format, ...))
end

--- Refuses a use of nil. In a loop the variable may hold a value on a later pass, so only this path is given up.
---@param format string
---@return any never
function Unit:refuse_nil(format, ...)
  if self.loop_depth == 0 then self:refuse(format, ...) end
  self.deferred_error = self.deferred_error or word(self, format, ...)
  error(Unit.DEAD_END)
end

---@param work number about one for each instruction
function Unit:spend(work)
  self.work = self.work + work
  if self.work > MOST_WORK then self:refuse(Unit.TOO_LARGE) end
end

--- The caller takes `levels` off `depth` when it is done.
---@param levels integer
function Unit:descend(levels)
  self.depth = self.depth + levels
  self.work = self.work + 1
  if self.depth > MOST_DEPTH then self:refuse(TOO_DEEP) end
  if self.work > MOST_WORK then self:refuse(Unit.TOO_LARGE) end
end

---@return integer
function Unit:new_id()
  self.last_id = self.last_id + 1
  return self.last_id
end

---@param type string?
---@param form string?
---@param ... mote.code.IrNode
---@return mote.code.IrNode
function Unit:emit(type, form, ...)
  local block = self.block
  local ir_node = { type = type, form = form, block = block, place = self.place, ... }
  block[#block + 1] = ir_node
  self.work = self.work + 1
  return ir_node
end

--- Emits a statement that is never dropped.
---@param form string
---@param ... mote.code.IrNode
function Unit:effect(form, ...)
  self.roots[#self.roots + 1] = self:emit(nil, form, ...)
end

--- Ends the particle, or in `pixel`, leaves the pixel undrawn.
function Unit:kill()
  self:effect("killed = true;")
  self.roots[#self.roots].kills = true
end

---@param message string
---@return mote.code.IrNode
function Unit:fault_number(message)
  return { fault = self.context.label .. ": " .. message, place = self.place }
end

--- The particle dies with this message unless `condition` holds. The code that follows runs in either case.
---@param condition mote.code.IrNode
---@param message string
function Unit:check(condition, message)
  if condition == Unit.TRUE then return end
  self:effect("fault = lua_check(fault, %s, %s);", condition, self:fault_number(message))
end

---@param owner mote.code.IrNode
---@return mote.code.Block
function Unit:new_block(owner)
  local depth = owner.block.depth + 1
  if depth > MOST_BLOCKS_DEEP then self:refuse(TOO_DEEP) end
  return { owner = owner, depth = depth }
end

--- Emits an `if`, with both arms empty.
---@param condition mote.code.IrNode
---@return mote.code.Block yes
---@return mote.code.Block no
function Unit:branch(condition)
  local ir_node = self:emit(nil, nil, condition)
  ir_node.yes, ir_node.no = self:new_block(ir_node), self:new_block(ir_node)
  return ir_node.yes, ir_node.no
end

--- Emits, at the end of a block, a copy into a variable.
---@param block mote.code.Block
---@param variable mote.code.IrNode
---@param ir_node mote.code.IrNode
function Unit:copy(block, variable, ir_node)
  local copy = { form = "%s = %s;", block = block, place = self.place, variable, ir_node }
  block[#block + 1] = copy
  variable.sources[#variable.sources + 1] = copy
  self.work = self.work + 1
end

--- Unlike an instruction, it may be given several values.
---@param type string
---@return mote.code.IrNode
function Unit.variable(type)
  return { type = type, sources = {} }
end

---@param number integer
---@return mote.code.IrNode
function Unit.literal(number)
  return { type = "int", form = ("(%d)"):format(number) }
end

return Unit
