--- What changed between two texts, down to the word.
local difference = {}

--- Past this many added and removed pieces, a stretch counts as one change.
local MOST_STEPS = 600

local function lines(text)
  local pieces = {}
  for line in text:gmatch("[^\r\n]*\r?\n?") do
    pieces[#pieces + 1] = line
  end
  return pieces
end

--- A number with its sign, a name and a string are each one word, so that no merge blends two of them.
local function words(text)
  local pieces, at = {}, 1
  while at <= #text do
    local word = text:match('^"[^"\r\n]*"', at)
      or text:match("^'[^'\r\n]*'", at)
      or text:match("^[%w_.+\128-\255-]+", at)
      or text:match("^[ \t]+", at)
      or text:sub(at, at)
    pieces[#pieces + 1], at = word, at + #word
  end
  return pieces
end

--- Myers's search for the shortest edit.
---@return { old: integer, new: integer, count: integer, previous: table? }? last the runs that match, linked backwards
local function last_match(old, new)
  local furthest = { [1] = { old = 0, new = -1, count = 0 } }
  for steps = 0, MOST_STEPS do
    for diagonal = -steps, steps, 2 do
      local left, above = furthest[diagonal - 1], furthest[diagonal + 1]
      local adds = diagonal == -steps or diagonal ~= steps and left.old < above.old
      local previous = adds and above or left
      local start = adds and previous.old or previous.old + 1
      local x = start
      while x < #old and old[x + 1] == new[x + 1 - diagonal] do
        x = x + 1
      end
      furthest[diagonal] = { old = x, new = x - diagonal, count = x - start, previous = previous }
      if x >= #old and x - diagonal >= #new then return furthest[diagonal] end
    end
  end
end

local function compare(old, new, offset)
  local matches, match = { { old = #old, new = #new, count = 0 } }, last_match(old, new)
  while match do
    if match.count > 0 then matches[#matches + 1] = match end
    match = match.previous
  end
  local splices, old_done, new_done = {}, 0, 0
  for index = #matches, 1, -1 do
    match = matches[index]
    local removed = table.concat(old, "", old_done + 1, match.old - match.count)
    local added = table.concat(new, "", new_done + 1, match.new - match.count)
    if removed ~= added then splices[#splices + 1] = { from = offset, to = offset + #removed - 1, text = added } end
    offset = offset + #table.concat(old, "", old_done + 1, match.old)
    old_done, new_done = match.old, match.new
  end
  return splices
end

---@param old string
---@param new string
---@return mote.document.Splice[] splices that turn `old` into `new`
function difference.between(old, new)
  local splices = {}
  for _, change in ipairs(compare(lines(old), lines(new), 1)) do
    local fine = compare(words(old:sub(change.from, change.to)), words(change.text), change.from)
    table.move(fine, 1, #fine, #splices + 1, splices)
  end
  return splices
end

return difference
