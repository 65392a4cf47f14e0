--- Keeps unsaved work in a file beside the effect, and offers what an earlier editor left there.
--- Each editor has a file of its own, so that two on one effect never replace each other's work.
local core = require("runtime.script.native.core")
local paths = require("runtime.script.loading.paths")
local recovery_file = require("bindings.editor.recovery_file")
local vfs = require("runtime.script.loading.vfs")

--- How often a drag is written, and how often a file that has gone, or could not be written, is tried again.
local PERIOD_SECONDS = 1

local NAME_FORMAT, NAME_PATTERN = "%s.%08x.unsaved", "^(.*)%.%x%x%x%x%x%x%x%x%.unsaved$"

---@class mote.Offer
---@field path string of its file
---@field time integer when it was written, as `os.time` counts
---@field work mote.UnsavedText[]

---@class mote.Recovery
---@field path string of this editor's file
---@field offers mote.Offer[] the newest first
---@field problem? string why the work is not being kept
---@field private document mote.Document
---@field private open_fields mote.OpenFields
---@field private kept mote.UnsavedText[] what was last written
---@field private kept_at number
---@field private restored? string the file that the work came from, until it is safe in this editor's
local Recovery = {}
Recovery.__index = Recovery

local function is_same(work, other)
  for index = 1, math.max(#work, #other) do
    local a, b = work[index] or {}, other[index] or {}
    if a.field ~= b.field or a.base ~= b.base or a.text ~= b.text then return false end
  end
  return true
end

--- Whether the files already say all of it, as they do after a kill at the very end of a save.
---@private
function Recovery:is_saved(work)
  for _, each in ipairs(work) do
    if not (each.field and self.open_fields or self.document):has_saved(each) then return false end
  end
  return true
end

---@private
function Recovery:find_offers()
  local folder, effect = paths.split(self.document.path)
  for _, name in ipairs(vfs.list(folder == "" and "." or folder) or {}) do
    if paths.fold(name:match(NAME_PATTERN) or "") == paths.fold(effect) then
      local work, time = recovery_file.read(vfs.read(folder .. name) or "")
      if not work then
        io.stderr:write(("mote edit: %s%s is damaged, so it is left as it is\n"):format(folder, name))
      elseif self:is_saved(work) then
        os.remove(folder .. name)
      else
        table.insert(self.offers, { path = folder .. name, time = time, work = work })
      end
    end
  end
  table.sort(self.offers, function(a, b)
    return a.time > b.time or a.time == b.time and a.path < b.path
  end)
end

---@param document mote.Document
---@param open_fields mote.OpenFields
---@return mote.Recovery
function Recovery.open(document, open_fields)
  local self = { document = document, open_fields = open_fields, offers = {}, kept = {}, kept_at = -math.huge }
  repeat
    self.path = NAME_FORMAT:format(document.path, math.random(0, 0xffffffff))
  until not vfs.stat(self.path)
  setmetatable(self, Recovery):find_offers()
  return self
end

--- Brings the file up to date, or removes it if all is saved. It is cheap enough for every frame.
---@param clock number in seconds
---@param is_dragging? boolean whether more changes are about to follow
function Recovery:keep(clock, is_dragging)
  local is_due = clock >= self.kept_at + PERIOD_SECONDS
  if is_dragging and not is_due then return end
  local work = { self.document:unsaved_text() }
  for _, each in ipairs(self.open_fields:unsaved_texts()) do
    work[#work + 1] = each
  end
  if is_same(work, self.kept) then
    if not (is_due and work[1]) then return end
    self.kept_at = clock
    -- Another editor on this effect may have offered the file, and been told to discard it.
    if not self.problem and vfs.stat(self.path) then return end
  end
  self.kept, self.kept_at, self.problem = work, clock, nil
  if not work[1] then return self:discard() end
  local written, reason = core.put_file(self.path, recovery_file.write(work, os.time()))
  self.problem = not written and ("Unsaved edits cannot be kept in %s: %s"):format(self.path, reason) or nil
  if written then self:remove_restored() end
end

---@private
function Recovery:remove_restored()
  if self.restored then os.remove(self.restored) end
  self.restored = nil
end

--- Gives up this editor's unsaved work, as it quits.
function Recovery:discard()
  os.remove(self.path)
  self:remove_restored()
end

--- Takes up the first offer as unsaved edits, which are merged with any newer change to the files. The other offers
--- wait for the next start.
function Recovery:accept_offer()
  local offer = self.offers[1]
  for _, each in ipairs(offer.work) do
    (each.field and self.open_fields or self.document):recover(each)
  end
  self.offers, self.restored = {}, offer.path
end

function Recovery:discard_offer()
  os.remove(table.remove(self.offers, 1).path)
end

return Recovery
