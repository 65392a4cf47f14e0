--- Fails on an include or a `require` that goes against the layers, on a cycle of them that crosses folders, and on a
--- crowded folder. From the repository's root: lua5.4 tools/layers.lua FILE...
local MOST_FILES = 40

--- Each layer is a folder with its subfolders. It may use those that are listed, and all that they may use.
---@type table<string, string[]>
local USES = {
  ["runtime/base"] = {},
  ["runtime/os"] = { "runtime/base" },
  ["runtime/assets"] = { "runtime/os" },
  ["runtime/gpu/gl"] = { "runtime/assets", "shaders" },
  ["runtime/gpu/programs"] = { "runtime/gpu/gl" },
  ["runtime/gpu/particles"] = { "runtime/gpu/programs" },
  ["runtime/gpu/render"] = { "runtime/gpu/particles" },
  ["runtime/scene"] = { "runtime/gpu/render" },

  ["runtime/math"] = { "runtime/base" },
  ["runtime/syntax"] = { "runtime/base" },
  ["runtime/compiler"] = { "runtime/math", "runtime/syntax" },
  ["runtime/effect"] = { "runtime/compiler" },
  ["runtime/api"] = {},
  ["runtime/script"] = { "runtime/scene", "runtime/effect", "runtime/api" },

  ["bindings/compiler"] = { "runtime/gpu/programs" },
  ["bindings/lua"] = { "runtime/script" },
  ["bindings/lua_dispatch"] = { "runtime/os" },
  ["bindings/c"] = { "bindings/lua", "bindings/lua_dispatch" },
  ["bindings/viewer"] = { "bindings/lua" },
  ["bindings/web"] = { "bindings/viewer" },
  ["bindings/import"] = { "bindings/lua" },
  ["bindings/editor"] = { "bindings/viewer" },
  ["bindings/cli"] = { "bindings/editor", "bindings/import", "scripts" },

  -- These see mote only as its users do, through <mote.h> or `require "mote"`.
  ["bindings/love"] = {},
  ["bindings/luals"] = {},
  ["bindings/examples"] = {},
  ["scripts"] = {},

  ["shaders"] = {},
}

--- Only these may include a header that matches the pattern.
local HEADERS = {
  ["^l[au][aux]%a*%.h$"] = { "runtime/script", "bindings" },
  ["^EGL/"] = { "runtime/os" },
  ["^sys/"] = { "runtime/os" },
}
for name in ("dirent dlfcn fcntl iconv pthread signal unistd"):gmatch("%S+") do
  HEADERS["^" .. name .. "%.h$"] = { "runtime/os" }
end

local files, exists, failures = { ... }, {}, 0
for _, file in ipairs(files) do
  exists[file] = true
end

---@param format string
local function fail(format, ...)
  failures = failures + 1
  print(format:format(...))
end

local function folder_of(file)
  return file:match("^(.*)/")
end

local function is_under(file, folders)
  for _, folder in ipairs(folders) do
    if file:sub(1, #folder + 1) == folder .. "/" then return true end
  end
  return false
end

---@return string?
local function layer_of(file)
  local folder = folder_of(file)
  return folder and (USES[folder] and folder or layer_of(folder))
end

local function may_use(layer, other)
  for _, below in ipairs(USES[layer]) do
    if may_use(below, other) then return true end
  end
  return layer == other
end

--- The project's file that a line includes or requires. A shader's includes are relative to shaders/.
---@return string?
local function named_file(file, line)
  local module = file:find("%.lua$") and line:match('^[^-]*require[ (]*"([%w_.]+)"')
  if module then return module:gsub("%.", "/") .. ".lua" end
  local header = line:match('^#include "(.-)"')
  return header and (is_under(file, { "shaders" }) and "shaders/" or "") .. header
end

---@return string[] used
local function check_file(file)
  local layer, used, number = layer_of(file), {}, 0
  if not layer then fail("%s is in no layer: add its folder to tools/layers.lua", file) end
  for line in io.lines(file) do
    number = number + 1
    local other, header = named_file(file, line), line:match("^#include <(.-)>") or ""
    if other and exists[other] then
      used[#used + 1] = other
      local other_layer = layer_of(other)
      if layer and other_layer and not may_use(layer, other_layer) then
        fail("%s:%d: %s may not use %s", file, number, layer, other)
      end
    end
    for pattern, folders in pairs(HEADERS) do
      if header:find(pattern) and not is_under(file, folders) then
        fail("%s:%d: only %s may include <%s>", file, number, table.concat(folders, " and "), header)
      end
    end
  end
  return used
end

local uses, counts = {}, {}
for _, file in ipairs(files) do
  local folder = folder_of(file)
  uses[file], counts[folder] = check_file(file), (counts[folder] or 0) + 1
  if counts[folder] == MOST_FILES + 1 then fail("%s has more than %d files: split it", folder, MOST_FILES) end
end

--- The files on a way from one file to another.
---@return string[]?
local function find_way(from, to, seen)
  if from == to then return { to } end
  seen[from] = true
  for _, next_file in ipairs(uses[from]) do
    local way = not seen[next_file] and find_way(next_file, to, seen)
    if way then return { from, table.unpack(way) } end
  end
end

for _, file in ipairs(files) do
  for _, other in ipairs(uses[file]) do
    local back = folder_of(other) ~= folder_of(file) and find_way(other, file, {})
    if back then fail("a cycle crosses folders: %s -> %s", file, table.concat(back, " -> ")) end
  end
end

os.exit(failures == 0)
