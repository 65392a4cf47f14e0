--- The text of an effect, as it is put together. No text from an imported file enters it but through `comment`.
local literal = require("bindings.import.literal")

local WIDTH = 116

--- The fields of one emitter.
---@class mote.ScriptEmitter
---@field lines string[]
---@field attributes string[]
---@field forces string[]
---@field code table<"init"|"update"|"look", string[]>
local Emitter = {}
Emitter.__index = Emitter

---@param name string
---@param value string Lua
---@param remark? string
function Emitter:set(name, value, remark)
  table.insert(self.lines, ("%s = %s,%s"):format(name, value, remark and " -- " .. remark or ""))
end

--- Leaves it out where it is the default.
---@param name string
---@param value string
---@param default string
function Emitter:change(name, value, default)
  if value ~= default then self:set(name, value) end
end

---@param name string
---@param value string
function Emitter:attribute(name, value)
  table.insert(self.attributes, ("%s = %s,"):format(name, value))
end

---@param force string
function Emitter:force(force)
  table.insert(self.forces, force .. ",")
end

--- Adds a line to one of its functions.
---@param name "init"|"update"|"look"
---@param format string
function Emitter:write(name, format, ...)
  table.insert(self.code[name], format:format(...))
end

local function add_block(lines, head, body, tail)
  if #body == 0 then return end
  lines[#lines + 1] = head
  for _, line in ipairs(body) do
    lines[#lines + 1] = "  " .. line
  end
  lines[#lines + 1] = tail
end

---@return string[]
function Emitter:body()
  local lines = table.move(self.lines, 1, #self.lines, 1, {})
  add_block(lines, "forces = {", self.forces, "},")
  add_block(lines, "attributes = {", self.attributes, "},")
  add_block(lines, "init = function(p)", self.code.init, "end,")
  add_block(lines, "update = function(p, dt)", self.code.update, "end,")
  add_block(lines, "look = function(p)", self.code.look, "end,")
  return lines
end

---@class mote.Script
---@field private stem string the output's name, with no folder or ending
---@field private may_write? fun(name: string, bytes: string): boolean
---@field private last_number integer in the names of its textures
---@field about string[] sentences for the top of the file
---@field losses string[] what could not be carried over
---@field textures { name: string, bytes: string }[]
---@field private emitters mote.ScriptEmitter[]
local Script = {}
Script.__index = Script

---@param stem string
---@param may_write? fun(name: string, bytes: string): boolean whether a texture may have a name
---@return mote.Script
function Script.new(stem, may_write)
  local self =
    { stem = stem, may_write = may_write, last_number = 0, about = {}, losses = {}, textures = {}, emitters = {} }
  return setmetatable(self, Script)
end

---@param name string
---@return mote.ScriptEmitter
function Script:emitter(name)
  local code = { init = {}, update = {}, look = {} }
  local emitter = setmetatable({ lines = {}, attributes = {}, forces = {}, code = code }, Emitter)
  emitter:set("name", literal.string(name))
  table.insert(self.emitters, emitter)
  return emitter
end

---@param format string
function Script:lose(format, ...)
  local loss = format:format(...)
  for _, known in ipairs(self.losses) do
    if known == loss then return end
  end
  table.insert(self.losses, loss)
end

--- It is named for the output, and never by the imported file.
---@param png string
---@return string literal its name
function Script:texture(png)
  local stem = self.stem:gsub("[%c\\:]", "_")
  local name
  repeat
    self.last_number = self.last_number + 1
    name = stem .. (self.last_number > 1 and "_" .. self.last_number or "") .. ".png"
  until not self.may_write or self.may_write(name, png)
  table.insert(self.textures, { name = name, bytes = png })
  return literal.string(name)
end

local function comment(lines, text, first, rest)
  local line = first
  for word in text:gsub(utf8.len(text) and "%c" or "[%c\128-\255]", "?"):gmatch("[^ ]+") do
    if #line + #word >= WIDTH then
      lines[#lines + 1], line = line, rest
    end
    line = line .. " " .. word
  end
  lines[#lines + 1] = line
end

---@param aliases? table<string, string> other names to give its textures
---@return string
function Script:text(aliases)
  local lines, emitters, fields = {}, {}, {}
  for _, sentence in ipairs(self.about) do
    comment(lines, sentence, "--", "--")
  end
  if self.losses[1] then lines[#lines + 1] = "--\n-- Not carried over:" end
  for _, loss in ipairs(self.losses) do
    comment(lines, loss, "-- *", "--  ")
  end
  lines[#lines + 1] = 'local mote = require "mote"\n'
  for _, emitter in ipairs(self.emitters) do
    add_block(emitters, "{", emitter:body(), "},")
  end
  for name, alias in pairs(aliases or {}) do
    for index, line in ipairs(emitters) do
      local first, last = line:find("texture = " .. literal.string(name), 1, true)
      if first then
        emitters[index] = line:sub(1, first - 1) .. "texture = " .. literal.string(alias) .. line:sub(last + 1)
      end
    end
  end
  fields[1] = 'blend_space = "srgb", -- as the original player blends'
  add_block(fields, "emitters = {", emitters, "},")
  add_block(lines, "return mote.effect {", fields, "}")
  return table.concat(lines, "\n") .. "\n"
end

return Script
