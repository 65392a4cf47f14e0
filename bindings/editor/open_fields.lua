--- The vector fields that are open for painting: their unsaved texts, their strokes to undo, and their files.
local Canvas = require("bindings.editor.field_painting")
local Files = require("runtime.script.loading.files")
local core = require("runtime.script.native.core")
local disk = require("runtime.script.loading.vfs")
local paths = require("runtime.script.loading.paths")

local NEW_SIDE, MOST_STROKES = 16, 100

---@class mote.Sheet
---@field name string as the effect writes it
---@field file mote.File
---@field base? string the file's text, as of the last save or load
---@field text? string
---@field canvas? mote.Canvas
---@field reason? string why there is none

--- A stroke is undone when the document is back at the text that it had then, which keeps the two histories in order.
---@alias mote.Stroke { sheet: mote.Sheet, text: string, script: string }

---@class mote.Canvases
---@field conflict? mote.Sheet whose file has changed under unsaved strokes
---@field private document mote.Document
---@field private unsaved mote.Unsaved
---@field private files mote.Files
---@field private sheets table<string, mote.Sheet> by their files' identities
---@field private done mote.Stroke[]
---@field private undone mote.Stroke[]
local Canvases = {}
Canvases.__index = Canvases

---@param document mote.Document
---@param unsaved mote.Unsaved
---@return mote.Canvases
function Canvases.new(document, unsaved)
  local self = { document = document, unsaved = unsaved, files = Files.new(), sheets = {}, done = {}, undone = {} }
  return setmetatable(self, Canvases)
end

---@private
function Canvases:adopt(sheet, text)
  sheet.text, sheet.canvas, sheet.reason = text, nil, "There is no such file."
  self.unsaved:put(sheet.file.path, text)
  if text then
    sheet.canvas, sheet.reason = Canvas.read(sheet.file.path, text)
  end
end

---@param name string
---@return mote.Sheet
function Canvases:open(name)
  local path = paths.beside(self.document.path, name)
  local identity = paths.identity(path)
  if self.sheets[identity] then return self.sheets[identity] end
  local file = self.files:get(path)
  self.sheets[identity] = { name = name, file = file, base = file.content }
  self:adopt(self.sheets[identity], file.content)
  return self.sheets[identity]
end

--- A still field, under a name that no file has. It is written when the effect is saved.
---@return string name
function Canvases:create()
  local stem, number = self.document.path:match("[^/]*$"):gsub("%.lua$", ""), 0
  local name
  repeat
    number = number + 1
    name = ("%s-field%s.fga"):format(stem, number > 1 and "-" .. number or "")
    local path = paths.beside(self.document.path, name)
  until not self.sheets[paths.identity(path)] and not disk.stat(path)
  self:adopt(self:open(name), Canvas.blank(NEW_SIDE))
  return name
end

--- Call after a dab.
---@param sheet mote.Sheet
---@param starts_stroke boolean
function Canvases:painted(sheet, starts_stroke)
  if starts_stroke then
    self.done[#self.done + 1], self.undone = { sheet = sheet, text = sheet.text, script = self.document.text }, {}
    if #self.done > MOST_STROKES then table.remove(self.done, 1) end
  end
  sheet.text = sheet.canvas:text()
  self.unsaved:put(sheet.file.path, sheet.text)
end

--- Whether a stroke is the next thing to undo, or else to redo.
---@param undoing boolean
---@return boolean
function Canvases:is_next(undoing)
  local strokes = undoing and self.done or self.undone
  return #strokes > 0 and strokes[#strokes].script == self.document.text
end

---@param undoing boolean
function Canvases:travel(undoing)
  local stroke = table.remove(undoing and self.done or self.undone)
  local sheet = stroke.sheet
  table.insert(undoing and self.undone or self.done, { sheet = sheet, text = sheet.text, script = stroke.script })
  self:adopt(sheet, stroke.text)
end

--- A new field that the effect no longer names is not worth a file.
---@private
function Canvases:needs_saving(sheet)
  return sheet.text ~= sheet.base and (sheet.base ~= nil or self.document.text:find(sheet.name, 1, true) ~= nil)
end

---@return boolean
function Canvases:is_dirty()
  for _, sheet in pairs(self.sheets) do
    if self:needs_saving(sheet) then return true end
  end
  return false
end

--- Takes in changes to the files.
function Canvases:poll()
  self.conflict = nil
  for _, sheet in pairs(self.sheets) do
    self.files:refresh(sheet.file, true)
    local theirs = sheet.file.content
    if theirs and theirs ~= sheet.base then
      if sheet.text == sheet.base then self:adopt(sheet, theirs) end
      if sheet.text == theirs then
        sheet.base = theirs
      else
        self.conflict = sheet
      end
    end
  end
end

---@param winner "mine"|"theirs"
function Canvases:resolve(winner)
  local sheet = assert(self.conflict)
  sheet.base, self.conflict = sheet.file.content, nil
  if winner == "mine" then return end
  self:painted(sheet, true)
  self:adopt(sheet, sheet.base)
end

---@return true?
---@return string? reason
function Canvases:save()
  self:poll()
  if self.conflict then return nil, self.conflict.name .. " has changed on disk" end
  for _, sheet in pairs(self.sheets) do
    if self:needs_saving(sheet) then
      local saved, reason = core.save_file(sheet.file.path, sheet.text)
      if not saved then return nil, ("%s: cannot be written: %s"):format(sheet.file.path, reason) end
      sheet.base = sheet.text
      self.files:refresh(sheet.file)
    end
  end
  return true
end

return Canvases
