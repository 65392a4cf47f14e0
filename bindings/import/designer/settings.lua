--- The keys of a .pex or a .plist, under the names that a .plist gives them, in any letter case.
local Refusal = require("bindings.import.errors")
local errors = require("runtime.base.errors")

local LARGEST = 1e7

---@class mote.Settings
---@field private entries table<string, { written: string, text: string, line: integer, is_read?: boolean }>
local Settings = {}
Settings.__index = Settings

local function trimmed(text)
  local first = text:find("%S")
  return first and text:match("^.*%S", first) or ""
end

---@param written string
---@param text string
---@param line integer
function Settings:add(written, text, line)
  self.entries[trimmed(written):lower()] = { written = written, text = trimmed(text), line = line }
end

--- What a .pex calls by another name.
local ALIASES = { texturename = "textureFileName", texturedata = "textureImageData" }

---@param root mote.Element
---@return mote.Settings
function Settings.of_pex(root)
  local settings = setmetatable({ entries = {} }, Settings)
  for _, element in ipairs(root) do
    for part, text in pairs(element.attributes) do
      settings:add(
        ALIASES[element.name .. part] or element.written .. (part == "value" and "" or part),
        text,
        element.line
      )
    end
  end
  return settings
end

---@param root mote.Element
---@return mote.Settings
function Settings.of_plist(root)
  local settings, dictionary = setmetatable({ entries = {} }, Settings), root[1]
  if not dictionary or dictionary.name ~= "dict" then Refusal.raise_at(root.line, "<plist> holds no <dict>") end
  for index = 1, #dictionary, 2 do
    local key, value = dictionary[index], dictionary[index + 1]
    if key.name ~= "key" then Refusal.raise_at(key.line, "a <key> is missing before %s", errors.show(key.written)) end
    if not value or value.name == "key" then Refusal.raise_at(key.line, "%s has no value", errors.show(key.text)) end
    local switch = value.name == "true" and "1" or value.name == "false" and "0"
    settings:add(key.text, switch or value[1] and value.name or value.text, value.line)
  end
  return settings
end

---@param name string
---@return string? text none if it is missing or empty
---@return integer? line
function Settings:text(name)
  local entry = self.entries[name:lower()]
  if not entry or entry.text == "" then return nil end
  entry.is_read = true
  return entry.text, entry.line
end

---@param name string
---@param default? number 0
---@return number
---@return integer? line
function Settings:number(name, default)
  local text, line = self:text(name)
  if not text then return default or 0 end
  local number = tonumber(text)
  if not (number and number >= -LARGEST and number <= LARGEST) then
    Refusal.raise_at(line, "%s needs a number from -%.0f to %.0f, not %s", name, LARGEST, LARGEST, errors.show(text))
  end
  return number + 0.0, line
end

--- Marks a key that the player never reads. Editors leave such a key stale, or fill it with a word.
---@param name string
---@return string? text if it is not a number
function Settings:pass_over(name)
  local text = self:text(name)
  return text and not tonumber(text) and text or nil
end

--- The ends of a value that has a variance.
---@param name string
---@param variance? string `name` and "Variance"
---@return mote.Interval
function Settings:interval(name, variance)
  local middle, half = self:number(name), math.abs((self:number(variance or name .. "Variance")))
  return { middle - half, middle + half }
end

--- The keys that nothing has asked for, and that are not 0.
---@return string[]
function Settings:unread()
  local names = {}
  for _, entry in pairs(self.entries) do
    if not entry.is_read and entry.text ~= "" and tonumber(entry.text) ~= 0 then names[#names + 1] = entry.written end
  end
  table.sort(names)
  return names
end

return Settings
