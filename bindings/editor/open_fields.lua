--- The vector fields that are open for painting: their unsaved texts, their strokes to undo, and their files.
local Files = require("runtime.script.loading.files")
local PaintedField = require("bindings.editor.field_painting")
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local NEW_SIDE, MOST_STROKES = 16, 100

---@class mote.OpenFile
---@field name string as the effect writes it
---@field file mote.File
---@field base? string the file's text, as of the last save or load
---@field text? string
---@field painted_field? mote.PaintedField
---@field reason? string why there is none

--- A stroke is undone when the document is back at the text that it had then, which keeps the two histories in order.
---@alias mote.Stroke { open_file: mote.OpenFile, text: string, script: string }

---@class mote.OpenFields
---@field conflict? mote.OpenFile whose file has changed under unsaved strokes
---@field private document mote.Document
---@field private unsaved mote.Unsaved
---@field private files mote.Files
---@field private open_files table<string, mote.OpenFile> by their files' identities
---@field private done mote.Stroke[]
---@field private undone mote.Stroke[]
local OpenFields = {}
OpenFields.__index = OpenFields

---@param document mote.Document
---@param unsaved mote.Unsaved
---@return mote.OpenFields
function OpenFields.new(document, unsaved)
  local self = { document = document, unsaved = unsaved, files = Files.new(), open_files = {}, done = {}, undone = {} }
  return setmetatable(self, OpenFields)
end

---@private
function OpenFields:adopt(open_file, text)
  open_file.text, open_file.painted_field, open_file.reason = text, nil, "There is no such file."
  self.unsaved:put(open_file.file.path, text)
  if text then
    open_file.painted_field, open_file.reason = PaintedField.read(open_file.file.path, text)
  end
end

---@param name string
---@return mote.OpenFile
function OpenFields:open(name)
  local path = paths.beside(self.document.path, name)
  local identity = paths.identity(path)
  if self.open_files[identity] then return self.open_files[identity] end
  local file = self.files:get(path)
  self.open_files[identity] = { name = name, file = file, base = file.content }
  self:adopt(self.open_files[identity], file.content)
  return self.open_files[identity]
end

--- A still field, under a name that no file has. It is written when the effect is saved.
---@return string name
function OpenFields:create()
  local stem, number = select(2, paths.split(self.document.path)):gsub("%.lua$", ""), 0
  local name
  repeat
    number = number + 1
    name = ("%s-field%s.fga"):format(stem, number > 1 and "-" .. number or "")
    local path = paths.beside(self.document.path, name)
  until not self.open_files[paths.identity(path)] and not vfs.stat(path)
  self:adopt(self:open(name), PaintedField.blank(NEW_SIDE))
  return name
end

---@private
function OpenFields:start_stroke(open_file)
  self.done[#self.done + 1], self.undone =
    { open_file = open_file, text = open_file.text, script = self.document.text }, {}
  if #self.done > MOST_STROKES then table.remove(self.done, 1) end
end

--- Call after a dab.
---@param open_file mote.OpenFile
---@param starts_stroke boolean
function OpenFields:painted(open_file, starts_stroke)
  if starts_stroke then self:start_stroke(open_file) end
  open_file.text = open_file.painted_field:text()
  self.unsaved:put(open_file.file.path, open_file.text)
end

--- Whether a stroke is the next thing to undo, or else to redo.
---@param undoing boolean
---@return boolean
function OpenFields:is_next(undoing)
  local strokes = undoing and self.done or self.undone
  return #strokes > 0 and strokes[#strokes].script == self.document.text
end

---@param undoing boolean
function OpenFields:travel(undoing)
  local stroke = table.remove(undoing and self.done or self.undone)
  local open_file = stroke.open_file
  table.insert(
    undoing and self.undone or self.done,
    { open_file = open_file, text = open_file.text, script = stroke.script }
  )
  self:adopt(open_file, stroke.text)
end

--- A new field that the effect no longer names is not worth a file.
---@private
function OpenFields:needs_saving(open_file)
  return open_file.text ~= open_file.base
    and (open_file.base ~= nil or self.document.text:find(open_file.name, 1, true) ~= nil)
end

---@return boolean
function OpenFields:is_dirty()
  for _, open_file in pairs(self.open_files) do
    if self:needs_saving(open_file) then return true end
  end
  return false
end

--- In order of name.
---@return mote.UnsavedText[]
function OpenFields:unsaved_texts()
  local texts = {}
  for _, open_file in pairs(self.open_files) do
    if self:needs_saving(open_file) then
      texts[#texts + 1] = { field = open_file.name, base = open_file.base, text = open_file.text }
    end
  end
  table.sort(texts, collections.ascending("field"))
  return texts
end

--- Whether a field's file already has the strokes of an earlier editor.
---@param unsaved mote.UnsavedText
---@return boolean
function OpenFields:has_saved(unsaved)
  return vfs.read(paths.beside(self.document.path, unsaved.field)) == unsaved.text
end

--- Takes up an earlier editor's strokes. If the file has changed since then, that is a conflict.
---@param unsaved mote.UnsavedText
function OpenFields:recover(unsaved)
  local open_file = self:open(unsaved.field)
  if open_file.text then self:start_stroke(open_file) end
  open_file.base = unsaved.base
  self:adopt(open_file, unsaved.text)
end

--- Takes in changes to the files.
function OpenFields:poll()
  self.conflict = nil
  for _, open_file in pairs(self.open_files) do
    self.files:refresh(open_file.file, true)
    local theirs = open_file.file.content
    if theirs and theirs ~= open_file.base then
      if open_file.text == open_file.base then self:adopt(open_file, theirs) end
      if open_file.text == theirs then
        open_file.base = theirs
      else
        self.conflict = open_file
      end
    end
  end
end

---@param winner "mine"|"theirs"
function OpenFields:resolve(winner)
  local open_file = assert(self.conflict)
  open_file.base, self.conflict = open_file.file.content, nil
  if winner == "mine" then return end
  self:start_stroke(open_file)
  self:adopt(open_file, open_file.base)
end

---@return true?
---@return string? reason
function OpenFields:save()
  self:poll()
  if self.conflict then return nil, self.conflict.name .. " has changed on disk" end
  for _, open_file in pairs(self.open_files) do
    if self:needs_saving(open_file) then
      local saved, reason = core.save_file(open_file.file.path, open_file.text)
      if not saved then return nil, ("%s: cannot be written: %s"):format(open_file.file.path, reason) end
      open_file.base = open_file.text
      self.files:refresh(open_file.file)
    end
  end
  return true
end

return OpenFields
