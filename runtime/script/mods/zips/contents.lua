--- Finds the mod in a zip, and checks all of its files, so that a damaged zip is refused as a whole.
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local extra_fields = require("runtime.script.mods.zips.extra_fields")
local names = require("runtime.script.mods.zips.names")
local path_rules = require("runtime.script.loading.path_rules")

local contents = {}

contents.MOST_ENTRIES = 10000

local LONGEST_NAME, DEEPEST, LARGEST_FILE = 512, 32, 1 << 28

local STORED, DEFLATED, ENCRYPTED_FLAG = 0, 8, 1

local METHODS = { [9] = "Deflate64", [12] = "BZip2", [14] = "LZMA", [93] = "Zstandard", [95] = "XZ", [98] = "PPMd" }

local DAMAGED = "the zip is cut short or damaged: download it again"

---@class mote.ZipEntry
---@field name string as it is stored
---@field extra string its extra fields
---@field offset integer
---@field size integer
---@field packed_size integer
---@field checksum integer
---@field method integer
---@field flags integer
---@field path? string its name in UTF-8, with no `.` and no doubled slash
---@field refusal? string why a mod cannot read a file of this name

---@class mote.core.Zip
---@field count fun(self: mote.core.Zip): number
---@field entries fun(self: mote.core.Zip, count: integer): mote.ZipEntry[]?
---@field is_sound fun(self: mote.core.Zip, offset: integer, size: integer): boolean
---@field read fun(self: mote.core.Zip, offset: integer, size: integer): string?

---@class mote.core
---@field open_zip fun(bytes: string): mote.core.Zip?

--- Files and folders are under the key of their path from the mod's folder.
---@class mote.ZipContents
---@field zip mote.core.Zip
---@field files table<string, mote.ZipEntry>
---@field folders table<string, string[]> the names in each, but for those that start with a dot
---@field size integer of all of its files

--- Sets each entry's `path`, and leaves out the folders and the files that macOS adds.
---@param entries mote.ZipEntry[]
---@return mote.ZipEntry[]?
---@return string? reason
local function files_among(entries)
  local files = {}
  for _, entry in ipairs(entries) do
    local name, parts = names.of(entry), {}
    for part in name:gmatch("[^/]+") do
      parts[#parts + 1] = part ~= "." and part or nil
    end
    if #name > LONGEST_NAME or #parts > DEEPEST then
      return nil, ("a name in the zip is over %d bytes long, or over %d folders deep"):format(LONGEST_NAME, DEEPEST)
    end
    entry.path = table.concat(parts, "/")
    local wrapped = "/" .. entry.path .. "/"
    if parts[1] and (name:find("^/") or name:find("^%a:") or wrapped:find("/../", 1, true)) then
      return nil, ("the zip holds %s, a name that leads outside it"):format(errors.show(name))
    end
    if parts[1] and not name:find("/$") and not wrapped:find("/__MACOSX/", 1, true) then files[#files + 1] = entry end
  end
  return files
end

--- The folder of the outermost mod.lua, with its closing slash.
---@param files mote.ZipEntry[]
---@return string?
---@return string? reason
local function find_top(files)
  local tops, least, hint = {}, math.huge, ""
  for _, entry in ipairs(files) do
    local folder, name = entry.path:match("^(.-)([^/]*)$")
    local depth = select(2, folder:gsub("/", ""))
    if names.key(name) == names.key("mod.lua") and depth <= least then
      tops, least = depth < least and {} or tops, depth
      tops[#tops + 1] = folder ~= tops[1] and folder or nil
    elseif name:lower():find("%.zip$") or name:lower():find("^mod%.lua") then
      hint = (", but it has %s"):format(errors.show(entry.path))
    end
  end
  if not tops[1] then return nil, "the zip has no mod.lua" .. hint end
  if not tops[2] then return tops[1] end
  local format = "the zip holds %d mods, such as %s and %s: unpack it, or give each its own zip"
  return nil, format:format(#tops, errors.show(tops[1]), errors.show(tops[2]))
end

---@param found mote.ZipContents
---@param path string
local function add_to_folders(found, path)
  local folder, name = path:match("^(.-)/?([^/]*)$")
  local key = names.key(folder)
  if not found.folders[key] then
    found.folders[key] = {}
    add_to_folders(found, folder)
  end
  if not name:find("^%.") then table.insert(found.folders[key], name) end
end

---@param entry mote.ZipEntry
---@return string? reason why it cannot be unpacked
local function unsupported(entry)
  if entry.flags & ENCRYPTED_FLAG ~= 0 then return "the zip is encrypted: make it again with no password" end
  if entry.method == STORED or entry.method == DEFLATED then return nil end
  local method = METHODS[entry.method] or ("method %d"):format(entry.method)
  return ("the zip is compressed with %s: make it again with Deflate"):format(method)
end

---@param size number of a mod's files
---@param most number
---@return string? reason why those are too much
function contents.excess(size, most)
  if size <= most then return nil end
  return ("the zip holds %.4g MB, and its budget of zip_size is %.4g MB"):format(size / (1 << 20), most / (1 << 20))
end

--- Nothing is unpacked until the sizes have passed. Entries that share their bytes could make a small zip take very long.
---@param found mote.ZipContents
---@param own mote.ZipEntry[]
---@param zip_bytes integer
---@param most number
---@return string? reason
local function check_files(found, own, zip_bytes, most)
  for _, entry in ipairs(own) do
    local reason = unsupported(entry)
    if reason then return reason end
    found.size, zip_bytes = found.size + entry.size, zip_bytes - entry.packed_size
  end
  local reason = zip_bytes < 0 and DAMAGED or contents.excess(found.size, most)
  if reason then return reason end
  for _, entry in ipairs(own) do
    if entry.size > LARGEST_FILE then
      return ("%s in the zip is larger than %d MB"):format(errors.show(entry.path), LARGEST_FILE >> 20)
    end
    if not found.zip:is_sound(entry.offset, entry.size) then
      return ("%s in the zip is damaged: its size or its checksum is wrong"):format(errors.show(entry.path))
    end
  end
end

---@param bytes string
---@param is_narrowed? boolean
---@return mote.core.Zip?
---@return mote.ZipEntry[]|string entries or else the reason
local function open(bytes, is_narrowed)
  local zip = core.open_zip(bytes)
  local count = zip and zip:count() or 0
  if count > contents.MOST_ENTRIES then
    return nil, ("the zip has %.0f entries, and the most is %d"):format(count, contents.MOST_ENTRIES)
  end
  local entries = zip and zip:entries(count // 1 | 0)
  local narrowed = entries and not is_narrowed and extra_fields.narrow(bytes, entries)
  if narrowed then return open(narrowed, true) end
  if entries then return zip, entries end
  if bytes:find("^PK\5\6") then return nil, "the zip has no mod.lua" end
  return nil, (#bytes < 2 or bytes:find("^PK")) and DAMAGED or "it is not a zip, though it is named as one"
end

---@param bytes string of a zip
---@param most number the bytes that the mod's files may unpack to
---@return mote.ZipContents?
---@return string? reason
function contents.read(bytes, most)
  local zip, entries = open(bytes)
  if not zip then
    return nil, entries --[[@as string]]
  end
  local files, reason = files_among(entries --[[@as mote.ZipEntry[] ]])
  if not files then return nil, reason end
  local top
  top, reason = find_top(files)
  if not top then return nil, reason end

  local found, own = { zip = zip, files = {}, folders = { [""] = {} }, size = 0 }, {}
  for _, entry in ipairs(files) do
    local path = entry.path:sub(1, #top) == top and entry.path:sub(#top + 1)
    if path and found.files[names.key(path)] then
      return nil, ("the zip holds %s twice"):format(errors.show(entry.path))
    end
    if path then
      found.files[names.key(path)], own[#own + 1], entry.refusal = entry, entry, path_rules.unportable(path)
      add_to_folders(found, path)
    end
  end
  reason = check_files(found, own, #bytes, most)
  return not reason and found or nil, reason
end

return contents
