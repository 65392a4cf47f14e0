--- An effect's Lua file, as the editor reads and changes it. An edit that cannot be made returns nil and the reason,
--- and changes nothing.
local Edit = require("bindings.editor.document.edit")
local Files = require("runtime.script.loading.files")
local Refusal = require("bindings.editor.document.errors")
local Tree = require("bindings.editor.document.tree")
local core = require("runtime.script.native.core")
local merge = require("bindings.editor.document.merge")
local rename = require("bindings.editor.document.renaming")
local value = require("bindings.editor.document.value")

local MOST_STEPS = 1000

---@alias mote.document.Step { before: string, after: string }

--- The file's new text, which collides with unsaved edits. If `is_total`, a side that loses may lose all of its changes.
---@alias mote.document.Conflict { line: integer, theirs: string, is_total: true? }

---@class mote.Document
---@field path string
---@field text string in UTF-8, with the file's line endings
---@field version integer grows whenever `text` changes
---@field problem? { line: integer, message: string } why the text is not Lua. All of it is computed until that is mended
---@field conflict? mote.document.Conflict see `resolve`
---@field missing? string why the file cannot be read any more. Saving writes it again
---@field private tree mote.document.Tree
---@field private base string the file's text, as of the last save or merge
---@field private encoding integer the file's, which a save keeps
---@field private files mote.Files
---@field private file mote.File
---@field private seen integer the version of the file that has been dealt with
---@field private spellings table
---@field private done mote.document.Step[]
---@field private undone mote.document.Step[]
---@field private grouping? boolean
---@field private open_step? mote.document.Step
local Document = {}
Document.__index = Document

Document.call, Document.code, Document.degrees, Document.kind = value.call, value.code, value.degrees, value.kind

---@param file mote.File
---@return string? text
---@return any encoding or else why there is no text
local function decode(file)
  if not file.content then return nil, file.reason end
  return core.decode_text(file.content)
end

---@param path string
---@return mote.Document?
---@return string? reason
function Document.open(path)
  local files = Files.new()
  local file = files:get(path)
  local text, encoding = decode(file)
  if not text then return nil, ("%s: cannot be read: %s"):format(path, encoding) end
  local self = { path = path, version = 0, files = files, file = file, seen = file.version, done = {}, undone = {} }
  setmetatable(self, Document)
  self.base, self.encoding = text, encoding
  self:adopt(self.base)
  return self
end

---@private
---@param tree mote.document.Tree
function Document:show(tree)
  if tree.text ~= self.text then self.version = self.version + 1 end
  self.tree, self.text, self.problem = tree, tree.text, tree.problem
end

---@private
---@param text string
function Document:adopt(text)
  self.spellings, self.open_step = {}, nil
  self:show(Tree.new(text))
end

--- Notes that the text has just changed from `before`.
---@private
function Document:record(before)
  if before == self.text then return end
  local step = self.open_step or { before = before }
  if not self.open_step then self.done[#self.done + 1] = step end
  if #self.done > MOST_STEPS then table.remove(self.done, 1) end
  step.after, self.undone, self.open_step = self.text, {}, self.grouping and step or nil
  if step.after == step.before then
    self.done[#self.done], self.open_step = nil, nil
  end
end

---@private
---@return true?
---@return string? reason
function Document:edit(method, ...)
  if self.problem then return nil, ("line %d: %s"):format(self.problem.line, self.problem.message) end
  local before, edit = self.text, Edit.new(self.tree, self.spellings)
  local ok, failure = pcall(method, edit, ...)
  if not ok then
    if self.tree.text ~= before then self.tree = Tree.new(before) end
    if getmetatable(failure) ~= Refusal then error(failure, 0) end
    return nil, failure --[[@as table]].reason
  end
  if method ~= Edit.set then self.spellings = {} end
  self:show(edit.tree)
  self:record(before)
  return true
end

--- It follows a local that is assigned once and used once, and sees into the table that is passed to a helper such as
--- `flames { ... }`, where the fields that the helper sets are computed.
---@param address mote.document.Address
---@return mote.document.Node
function Document:get(address)
  return self.tree:find(address)
end

--- Rewrites only the literals that differ, and adds what is absent. It parses nothing if only literals change. A field
--- that is set back to its first value is spelt as it was.
---@param address mote.document.Address
---@param given any a number, string, boolean, `Document.call`, `Document.degrees`, or a table of those; nil removes
---@return true?
---@return string? reason
function Document:set(address, given)
  return self:edit(Edit.set, address, given)
end

--- Removes a field, or an item of a list, even one that is computed.
---@param address mote.document.Address
---@return true?
---@return string? reason
function Document:remove(address)
  return self:edit(Edit.remove, address)
end

--- Adds an item to a list, and the list if it is absent.
---@param address mote.document.Address that the item will have
---@return true?
---@return string? reason
function Document:insert(address, given)
  return self:edit(Edit.insert, address, given)
end

--- Puts a copy of an item just after it.
---@param address mote.document.Address
---@param changes? table<string, any> fields to set in the copy, such as its name
---@return true?
---@return string? reason
function Document:copy(address, changes)
  return self:edit(function(edit)
    edit:copy(address)
    for _, name in ipairs(value.names(changes or {})) do
      local field = table.move(address, 1, #address, 1, {})
      field[#address], field[#address + 1] = address[#address] + 1, name
      edit.spellings = {}
      edit:set(field, changes and changes[name])
    end
  end)
end

--- Sets an emitter's name, here and in the actions that emit it.
---@param index integer
---@param name? string
---@return true?
---@return string? reason
function Document:rename(index, name)
  return self:edit(rename, index, name)
end

--- Moves an item within its list, with its comments.
---@param address mote.document.Address
---@param index integer that it will have
---@return true?
---@return string? reason
function Document:move(address, index)
  return self:edit(Edit.move, address, index)
end

--- All edits from here until `end_step` are undone as one, as those of a drag are. Calling it again changes nothing.
function Document:begin_step()
  self.grouping = true
end

function Document:end_step()
  self.grouping, self.open_step = nil, nil
end

--- A step that collides with a later change from outside can no longer be taken, nor can those behind it.
---@private
function Document:travel(from, to)
  self:end_step()
  local step = table.remove(from)
  local text = step and merge.both(step.after, step.before, self.text)
  if not text then
    table.move({}, 1, #from, 1, from)
    return false
  end
  to[#to + 1] = { before = self.text, after = text }
  self:adopt(text)
  return true
end

--- Takes back the last step, and keeps what a text editor has changed since.
---@return boolean changed
function Document:undo()
  return self:travel(self.done, self.undone)
end

---@return boolean changed
function Document:redo()
  return self:travel(self.undone, self.done)
end

---@return boolean
function Document:can_undo()
  return #self.done > 0
end

---@return boolean
function Document:can_redo()
  return #self.undone > 0
end

--- Whether closing would lose work.
---@return boolean
function Document:is_dirty()
  return self.text ~= self.base or self.missing ~= nil
end

---@private
function Document:take_in()
  local file, version = self.file, self.version
  if file.version == self.seen then return false end
  local theirs, encoding = decode(file)
  self.seen, self.missing, self.conflict = file.version, not theirs and encoding or nil, nil
  if not theirs then return false end
  self.encoding = encoding
  local text, line = merge.both(self.base, self.text, theirs)
  if text then
    self.base = theirs
    if text ~= self.text then self:adopt(text) end
  else
    local is_total = select(2, merge.favouring(self.base, self.text, theirs, "mine"))
      or select(2, merge.favouring(self.base, self.text, theirs, "theirs"))
    self.conflict = { line = line or 1, theirs = theirs, is_total = is_total }
  end
  return self.version ~= version
end

--- Takes in a change to the file, and merges it with unsaved edits. Where they collide, the text stays as it is and
--- `conflict` is set. It is cheap enough for every frame.
---@return boolean changed whether the text did
function Document:poll()
  self.files:refresh(self.file, true)
  return self:take_in()
end

--- Ends a conflict. What does not collide is kept from both sides if it can be, and undo brings back what lost.
---@param winner "mine"|"theirs"
function Document:resolve(winner)
  if not self.conflict then return end
  local before, theirs = self.text, self.conflict.theirs
  local text, is_total = merge.favouring(self.base, before, theirs, winner)
  self:end_step()
  self:adopt(text)
  self.base, self.conflict = theirs, nil
  self:record(is_total and winner == "mine" and theirs or before)
end

---@return mote.UnsavedText?
function Document:unsaved_text()
  return self:is_dirty() and { base = self.base, text = self.text } or nil
end

--- Whether the file already has all the edits of an earlier editor.
---@param unsaved mote.UnsavedText
---@return boolean
function Document:has_saved(unsaved)
  return merge.both(unsaved.base, unsaved.text, self.base) == self.base
end

--- Takes up an earlier editor's edits, in place of any of its own. What has changed in the file since then is merged
--- with them, as if they had been open all the while.
---@param unsaved mote.UnsavedText
function Document:recover(unsaved)
  self.base, self.seen = assert(unsaved.base), 0
  self:adopt(unsaved.text)
  self:record(unsaved.base)
  self:take_in()
end

--- Takes in any change to the file first, and refuses while there is a conflict.
---@return true?
---@return string? reason
function Document:save()
  self.files:refresh(self.file)
  self:take_in()
  if self.conflict then return nil, ("%s:%d: the file has changed here too"):format(self.path, self.conflict.line) end
  if not self:is_dirty() then return true end
  local bytes, reason = core.encode_text(self.text, self.encoding)
  local saved
  if bytes then
    saved, reason = core.save_file(self.path, bytes)
  end
  if not saved then return nil, ("%s: cannot be written: %s"):format(self.path, reason) end
  self.base, self.seen = self.text, 0
  self.files:refresh(self.file)
  self:take_in()
  return true
end

return Document
