--- Keeps the texts that chunks were compiled from.
---
--- Lua cannot say whether any function from a text still lives. So a text is kept while something holds its entry, such
--- as the script that ran it, and the latest few are kept in any case, for functions that outlive their scripts.
local texts = {}

local MOST_RECENT = 16

--- A weak table keeps its size when its entries are collected. A page of entries is collected whole.
local PAGE_LENGTH = 32

--- How many texts a generation is sure to hold. There is a bound because a script may call `load` on every frame.
local GENERATION_ROOM = 4096

--- A long text counts as one more text for each of these bytes.
local PLACE_BYTES = 1 << 16

---@class mote.KeptText
---@field name string its chunk's
---@field text string
---@field serial integer higher for one that was made later
---@field page table<mote.KeptText, true> weak, and held only by its entries

local WEAK_KEYS = { __mode = "k" }

---@type table<table<mote.KeptText, true>, true>
local pages = setmetatable({}, WEAK_KEYS)

--- Latest first.
---@type mote.KeptText[]
local recent = {}

local serial, open_page = 0, nil

---@return mote.KeptText
local function new_entry(name, text)
  if serial % PAGE_LENGTH == 0 then
    open_page = setmetatable({}, WEAK_KEYS)
    pages[open_page] = true
  end
  serial = serial + 1
  local entry = { name = name, text = text, serial = serial, page = open_page }
  entry.page[entry] = true
  return entry
end

local function take_recent(name, text)
  for index, entry in ipairs(recent) do
    if entry.name == name and entry.text == text then return table.remove(recent, index) end
  end
end

---@param name string a chunk's
---@param text string
---@return mote.KeptText entry to hold for as long as the text is wanted
function texts.keep(name, text)
  table.insert(recent, 1, take_recent(name, text) or new_entry(name, text))
  recent[MOST_RECENT + 1] = nil
  return recent[1]
end

--- Makes a function that holds entries. When its generation is full, it starts another and drops the one before.
---@return fun(entry: mote.KeptText)
function texts.holder()
  local generations, used = { {} }, 0
  return function(entry)
    if generations[1][entry] then return end
    if used >= GENERATION_ROOM then
      generations, used = { {}, generations[1] }, 0
    end
    generations[1][entry], used = true, used + 1 + #entry.text // PLACE_BYTES
  end
end

--- The texts of the chunks with this name, latest first.
---@param name string
---@return mote.KeptText[]
function texts.named(name)
  local list = {}
  for page in pairs(pages) do
    for entry in pairs(page) do
      if entry.name == name then list[#list + 1] = entry end
    end
  end
  table.sort(list, function(a, b)
    return a.serial > b.serial
  end)
  return list
end

return texts
