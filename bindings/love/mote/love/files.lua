--- A MoteFileReader over love.filesystem, so that effects come from the game's folder or its .love file.
local ffi = require("ffi")

local files = {}

--- LÖVE gives times in whole seconds, so two saves of a file this young may differ in nothing but their content.
local YOUNG_SECONDS = 2

---@type table<string, { stamp: string, digest: string?, version: integer }>
local known = {}

local function version_of(path, size, time)
  local last = known[path] or { version = 0 }
  local stamp, is_young = size .. " " .. time, math.abs(os.time() - time) <= YOUNG_SECONDS
  local digest = (is_young or last.digest) and love.data.hash("md5", love.filesystem.read(path) or "") or nil
  local changed = stamp ~= last.stamp or digest ~= last.digest
  known[path] = { stamp = stamp, digest = is_young and digest or nil, version = last.version + (changed and 1 or 0) }
  return known[path].version
end

--- LÖVE refuses a path that starts with a dot, which is mote's name for the root.
local function inside(path)
  return (ffi.string(path):gsub("^%.$", ""):gsub("^%./", ""))
end

local function stat(path, info)
  local found = love.filesystem.getInfo(path)
  if not found then return false end
  local size = found.type == "file" and found.size
  if found.type == "symlink" then
    local content = love.filesystem.read(path)
    size = content and #content
  end
  info.is_folder = not size
  if size then
    info.size, info.version = size, version_of(path, size, found.modtime or 0)
  end
  return true
end

local function read(path, bytes, size)
  local content = love.filesystem.read(path)
  if not content or #content ~= size then return false end
  ffi.copy(bytes, content, size)
  return true
end

local function list(path, add, names)
  for _, name in ipairs(love.filesystem.getDirectoryItems(path)) do
    add(names, name)
  end
  return true
end

--- Each ends with a slash, or is empty for the root.
---@type table<string, true>
local folders_of_mods = {}

--- mote keeps a mod in its folder by the spelling of paths, so a link within a mod would let it out.
---@param folder string that holds mods
function files.refuse_links_in_mods(folder)
  local parts = {}
  for part in folder:gmatch("[^/\\]+") do
    if part == ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part .. "/"
    end
  end
  folders_of_mods[table.concat(parts):lower()] = true
end

local function is_behind_link_in_mod(path)
  for folder in pairs(folders_of_mods) do
    local within = path
    while within:lower():sub(1, #folder) == folder and within:find("/", #folder + 1, true) do
      if love.filesystem.getInfo(within, "symlink") then return true end
      within = within:match("^(.*)/")
    end
  end
  return false
end

local function unless_linked(operation, path, ...)
  return not is_behind_link_in_mod(path) and operation(path, ...)
end

--- An error must not unwind through libmote.
local function callback(operation)
  return function(_, path, ...)
    local ran, done = pcall(unless_linked, operation, inside(path), ...)
    return ran and done
  end
end

files.READER = ffi.new("MoteFileReader", { stat = callback(stat), read = callback(read), list = callback(list) })

return files
