--- A mod's saved values may be more than can pass between two Lua states at once, so they pass as flat lists, in parts.
local batches = {}

local BATCH_BYTES = 1 << 20

--- More than a packed value takes to cross, and about what a thing does.
local VALUE_BYTES, THING_BYTES = 32, 512

--- The lists that a graph crosses as.
batches.LISTS = { "things", "entries", "paths", "codes" }

--- Moves the entries of all of a graph's tables into one list.
---@param graph table
---@return table graph
function batches.flatten(graph)
  local all = {}
  for _, thing in ipairs(graph.things) do
    local entries = thing.entries or {} --[[@as table]]
    for _, entry in ipairs(entries) do
      all[#all + 1] = entry
    end
    thing.entries = thing.entries and #thing.entries
  end
  graph.entries = all
  return graph
end

--- The reverse.
---@param graph table
---@return table graph
function batches.unflatten(graph)
  local all, taken = graph.entries, 0
  for _, thing in ipairs(graph.things) do
    local count = thing.entries
    thing.entries = count and {}
    for index = 1, count or 0 do
      thing.entries[index] = all[taken + index]
    end
    taken = taken + (count or 0)
  end
  graph.entries = nil
  return graph
end

local function weight(item)
  if type(item) == "string" then return #item + VALUE_BYTES end
  if type(item) ~= "table" or item[1] then return VALUE_BYTES end
  local bytes = THING_BYTES
  for _, member in next, item do
    bytes = bytes + weight(type(member) == "table" and getmetatable(member) and 0 or member)
  end
  for _, frame in ipairs(item.frames or {}) do
    bytes = bytes + weight(frame)
  end
  return bytes
end

--- The items of a list from one on, as many as can pass at once. It is empty past the end.
---@param list any[]
---@param first integer
---@return any[]
function batches.from(list, first)
  local batch, bytes = {}, 0
  while list[first + #batch] ~= nil and bytes < BATCH_BYTES do
    batch[#batch + 1] = list[first + #batch]
    bytes = bytes + weight(batch[#batch])
  end
  return batch
end

--- Adds a batch to the end of a list.
---@param list any[]
---@param batch any[]
function batches.append(list, batch)
  for _, item in ipairs(batch) do
    list[#list + 1] = item
  end
end

return batches
