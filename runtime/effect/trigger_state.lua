--- The numbers that a particle keeps for its triggers from one step to the next. Each takes a column, and starts at 0.
local trigger_state = {}

--- The most events that one particle's `init`, or one step's `update`, sends. More are dropped and counted.
local MOST_SENT = 8

--- How far a `while_alive` is towards its next child.
---@param index integer
---@return string
function trigger_state.accumulator(index)
  return "debt " .. index
end

--- The others are written only at birth.
---@param name string
---@return boolean
function trigger_state.is_accumulator(name)
  return name:find("^debt ") ~= nil
end

--- The children that `init` asked one emitter for, which wait for the particle's first step.
---@param name string
---@return string
function trigger_state.requested(name)
  return "asked " .. name
end

--- The same for events: how many, and each one's name and value.
trigger_state.SENT = "sent"

---@param index integer
---@return string name
---@return string value
function trigger_state.event(index)
  return "name " .. index, "value " .. index
end

---@param tree? mote.Code
---@return integer
function trigger_state.most_sent(tree)
  return tree and math.tointeger(math.min(tree.sends, MOST_SENT)) or 0
end

---@param emitter mote.EmitterDefinition
---@return string[] names
function trigger_state.of(emitter)
  local names = {}
  for index = 1, #emitter.while_alive do
    names[index] = trigger_state.accumulator(index)
  end
  for _, call in ipairs(emitter.init and emitter.init.emits or {}) do
    names[#names + 1] = trigger_state.requested(call.name)
  end
  for index = 1, trigger_state.most_sent(emitter.init) do
    if index == 1 then names[#names + 1] = trigger_state.SENT end
    names[#names + 1], names[#names + 2] = trigger_state.event(index)
  end
  return names
end

return trigger_state
