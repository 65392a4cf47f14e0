--- The extra fields of a zip's entry that minizip does not read.
local extra_fields = {}

local ZIP64, UNICODE_PATH = 0x0001, 0x7075

--- What comes before the name in that field: a version and a checksum.
local UNICODE_PATH_HEADER = 5

--- Where an entry in the directory has its size, its packed size and its data's offset, in the order of Zip64's field.
local NARROW_PLACES, IS_WIDE = { 24, 20, 42 }, "\255\255\255\255"

---@param entry mote.ZipEntry
---@return string?
local function find(entry, wanted)
  local at = 1
  while at + 3 <= #entry.extra do
    local kind, length = ("<I2I2"):unpack(entry.extra, at)
    if kind == wanted then return entry.extra:sub(at + 4, at + 3 + length) end
    at = at + 4 + length
  end
end

--- The name in UTF-8, which some tools give beside the one in the system's code page.
---@param entry mote.ZipEntry
---@return string?
function extra_fields.unicode_name(entry)
  local name = (find(entry, UNICODE_PATH) or ""):sub(UNICODE_PATH_HEADER + 1)
  return name ~= "" and utf8.len(name) and name or nil
end

--- Some tools put even small numbers in Zip64's field, which minizip 1.1 overlooks where a long has 64 bits. This moves
--- them to their usual places.
---@param bytes string of a zip
---@param entries mote.ZipEntry[]
---@return string? narrowed nil if there are none to move
function extra_fields.narrow(bytes, entries)
  local pieces, done = {}, 0
  for _, entry in ipairs(entries) do
    local wide, header = find(entry, ZIP64), bytes:sub(entry.offset + 1, entry.offset + 46)
    if wide and entry.offset >= done and header:find("^PK\1\2") then
      for _, place in ipairs(NARROW_PLACES) do
        if header:sub(place + 1, place + 4) == IS_WIDE and wide:sub(5, 8) == "\0\0\0\0" then
          header, wide = header:sub(1, place) .. wide:sub(1, 4) .. header:sub(place + 5), wide:sub(9)
        end
      end
      pieces[#pieces + 1], done = bytes:sub(done + 1, entry.offset) .. header, entry.offset + #header
    end
  end
  return pieces[1] and table.concat(pieces) .. bytes:sub(done + 1)
end

return extra_fields
