--- `p:emit` and `p:send`. Their names are inputs, for which the host gives numbers.
local numbers = require("runtime.compiler.types.numbers")
local values = require("runtime.compiler.types.values")

local triggers = {}

---@class mote.code.Ask: mote.code.Input
---@field place mote.code.Place
---@field repeats boolean it is in a loop
---@field most? number the count of a `p:emit`, if that is a constant

---@param unit mote.code.Unit
---@return mote.code.IrNode
local function name_ir_node(unit, method, given, root, type)
  if unit.context.cannot_trigger then
    unit:refuse("p:%s cannot be called here: %s", method, unit.context.cannot_trigger)
  end
  if not given or given.kind ~= "string" then
    unit:refuse('p:%s needs a name that is known when the effect loads, as in p:%s("name")', method, method)
  end
  return { input = { root = root, name = given.text, type = type, place = unit.place, repeats = unit.loop_depth > 0 } }
end

local function amount(unit, given, default, use)
  if not given or given.kind == "nil" then return numbers.constant(default).float end
  return values.need_number(unit, given, use).float
end

---@param unit mote.code.Unit
---@param arguments mote.code.Value[]
function triggers.emit(unit, arguments)
  local channel = name_ir_node(unit, "emit", arguments[1], "channel", "uint")
  local count = arguments[2] --[[@as mote.code.Number?]]
  local ask = channel.input --[[@as mote.code.Ask]]
  ask.most = (not count or count.kind == "nil") and 1 or count and count.constant
  unit:effect("request_trigger(%s, %s);", channel, amount(unit, arguments[2], 1, "emit"))
end

---@param unit mote.code.Unit
---@param arguments mote.code.Value[]
function triggers.send(unit, arguments)
  local event = name_ir_node(unit, "send", arguments[1], "event", "float")
  unit:effect("send(%s, %s);", event, amount(unit, arguments[2], 0, "send"))
end

--- Gives finished code its `emits` and `sends`.
---@param code mote.Code
function triggers.gather(code)
  local seen = {}
  code.emits, code.sends = {}, 0
  for _, variable in ipairs(code.inputs) do
    local input = variable.input --[[@as mote.code.Ask]]
    if input.root == "event" then code.sends = code.sends + (input.repeats and math.huge or 1) end
    if input.root == "channel" then
      local call = seen[input.name] or { name = input.name, place = input.place, most = 0 }
      if not seen[input.name] then table.insert(code.emits, call) end
      seen[input.name] = call
      call.most = call.most + (not input.repeats and input.most and math.max(input.most, 0) or math.huge)
    end
  end
end

return triggers
