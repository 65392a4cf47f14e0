--- The numbers that a particle keeps for its triggers from one step to the next. Each takes a column, and starts at 0.
local trigger_state = {}

--- The most events that one particle's `init`, or one step's `update`, sends. More are dropped and counted.
local MOST_SENT = 8

local FOLLOWER_WORDS = 11

--- How far a `while_alive` is towards its next child.
---@param index integer
---@return string
function trigger_state.accumulator(index)
  return "debt " .. index
end

local PREFIXES = { init = "", update = "update " }

--- The children that `init` or `update` has asked one emitter for, which wait for the step to fire them.
---@param stage "init"|"update"
---@param name string
---@return string
function trigger_state.requested(stage, name)
  return PREFIXES[stage] .. "asked " .. name
end

--- The same for events: how many there are.
---@param stage "init"|"update"
---@return string
function trigger_state.sent(stage)
  return PREFIXES[stage] .. "sent"
end

---@param stage "init"|"update"
---@param index integer
---@return string name
---@return string value
function trigger_state.event(stage, index)
  return PREFIXES[stage] .. "name " .. index, PREFIXES[stage] .. "value " .. index
end

---@param tree? mote.Code
---@return integer
function trigger_state.most_sent(tree)
  return tree and math.tointeger(math.min(tree.sends, MOST_SENT)) or 0
end

--- Those of a follower come first, and that of a particle that is followed last. See
--- shaders/simulate/children/following.glsl.
---@param emitter mote.EmitterDefinition
---@return string[] names
function trigger_state.of(emitter)
  local names = {}
  for word = 1, emitter.links.follow_depth and FOLLOWER_WORDS or 0 do
    names[word] = "followed " .. word
  end
  for _, stage in ipairs { "init", "update" } do
    for _, call in ipairs(emitter[stage] and emitter[stage].emits or {}) do
      names[#names + 1] = trigger_state.requested(stage, call.name)
    end
    for index = 1, trigger_state.most_sent(emitter[stage]) do
      if index == 1 then names[#names + 1] = trigger_state.sent(stage) end
      names[#names + 1], names[#names + 2] = trigger_state.event(stage, index)
    end
  end
  for index = 1, #emitter.while_alive do
    names[#names + 1] = trigger_state.accumulator(index)
  end
  if emitter.links.is_followed then names[#names + 1] = "death" end
  return names
end

return trigger_state
