--- Finds the mods in a folder, and says why anything else there that looks like one is not loaded.
local Archive = require("runtime.script.mods.zips.archive")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local discovery = {}

--- How far it looks in a folder that has no mod.lua: in levels, and in names.
local DEEPEST, MOST_NAMES = 3, 1000

local OTHER_ARCHIVES = {}
for extension in ("rar 7z tar gz tgz bz2 xz zst zipx"):gmatch("%S+") do
  OTHER_ARCHIVES[extension] = true
end

--- It has a `folder`, or else a `reason`.
---@class mote.Finding
---@field name string in the folder of mods
---@field path string of that
---@field folder? string the mod's, which may be a zip
---@field archive? mote.Archive
---@field reason? string why it is not loaded

local function join(folder, name)
  return paths.tidy(folder .. "/" .. name)
end

local function extension_of(name)
  return name:lower():match("%.(%w+)$")
end

--- The mods that lie deeper in a folder, nearest first, and the first file there that was probably meant as one. Both
--- are given from that folder.
---@return string[] folders
---@return string? near_miss
local function search(top)
  local folders, mods, near_miss, left = { "" }, {}, nil, MOST_NAMES
  for _, folder in ipairs(folders) do
    local names = left > 0 and vfs.list(join(top, folder)) or {}
    table.sort(names)
    for index = 1, math.min(#names, left) do
      local name = names[index]
      local inner, extension = folder .. name, extension_of(name)
      if vfs.stat(join(top, inner)) then
        local is_archive = folder == "" and (extension == "zip" or OTHER_ARCHIVES[extension])
        near_miss = near_miss or (is_archive or name:lower():find("^mod%.lua")) and inner or nil
      elseif vfs.stat(join(top, inner .. "/mod.lua")) then
        mods[#mods + 1] = inner
      elseif select(2, inner:gsub("/", "")) + 1 < DEEPEST then
        folders[#folders + 1] = inner .. "/"
      end
    end
    left = left - #names
  end
  return mods, near_miss
end

--- Whether a name is another, perhaps with more words or a version after it, whatever their spaces and punctuation.
local function starts_with_words(name, start)
  local wanted, so_far = start:lower():gsub("[%p%s]", ""), ""
  for word in name:gsub("(%l)(%u)", "%1 %2"):gsub("%d+", " %0"):lower():gmatch("[^%p%s]+") do
    so_far = so_far .. word
    if so_far == wanted then return true end
  end
  return false
end

--- Unpacking "Frost v1.zip" makes "Frost v1/frost". A folder such as "off/offroad" is not that, and must not run.
local function is_named_alike(outer, inner)
  inner = inner:match("^[^/]*")
  return starts_with_words(outer, inner) or starts_with_words(inner, outer)
end

---@param finding mote.Finding
local function examine_folder(finding)
  local mods, near_miss = search(finding.path)
  if #mods == 1 and is_named_alike(finding.name, mods[1]) then
    finding.folder = join(finding.path, mods[1])
  elseif mods[1] then
    local others = mods[2] and (", and %d more"):format(#mods - 1) or ""
    finding.reason = ("its mod is too deep: move %s/%s%s into the folder of mods"):format(finding.name, mods[1], others)
  elseif near_miss and near_miss:lower():find("mod%.lua") then
    finding.reason = ("it has no mod.lua: rename %s to that"):format(near_miss)
  elseif near_miss then
    finding.reason = ("it has no mod.lua, but it has %s: a mod's zip goes in the folder of mods"):format(near_miss)
  end
end

---@param root string the folder of mods
---@param name string in that
---@param zip_size number the bytes that a zip may unpack to
---@return mote.Finding
function discovery.examine(root, name, zip_size)
  local path = join(root, name)
  local finding = { name = name, path = path, archive = Archive.open(path, zip_size) }
  if finding.archive or vfs.stat(path .. "/mod.lua") then
    finding.folder = path
  elseif not vfs.stat(path) then
    examine_folder(finding)
  elseif name:lower() == "mod.lua" then
    finding.reason = "a mod needs a folder of its own, inside the folder of mods"
  elseif OTHER_ARCHIVES[extension_of(name)] then
    finding.reason = "only folders and zips can be read: unpack it, or make a zip of it"
  end
  return finding
end

return discovery
