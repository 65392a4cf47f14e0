--- Paths as scripts write them: relative to the script, with either slash. Those that this gives have only `/`.
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local path_rules = require("runtime.script.loading.path_rules")
local vfs = require("runtime.script.loading.vfs")

local paths = {}

--- Those of the system that this runs on.
paths.rules = package.config:sub(1, 1) == "\\" and path_rules.WINDOWS or path_rules.POSIX

--- A path that has come from the system, such as a script's name or a word of the command line. A stock Lua on
--- Windows gives those in the system's code page.
---@param path string
---@return string
function paths.slashed(path)
  if paths.rules.is_windows and not utf8.len(path) then path = core.path_to_utf8(path) end
  return paths.rules.slashed(path)
end

---@param path string
---@return string root empty for a relative path
---@return string rest
local function root_of(path)
  return paths.rules.root(paths.slashed(path))
end

---@param path string
---@return boolean
function paths.is_absolute(path)
  return root_of(path) ~= ""
end

---@param path string
---@return string folder with its slash, or empty
---@return string name
function paths.split(path)
  path = paths.slashed(path)
  local folder = path:match("^.*/") or ""
  return folder, path:sub(#folder + 1)
end

--- The root, and the names that follow it but for `.`.
---@param path string
---@return string root
---@return string[] parts
function paths.parts(path)
  local parts, root, rest = {}, root_of(path)
  for part in rest:gmatch("[^/]+") do
    if part ~= "." then parts[#parts + 1] = part end
  end
  return root, parts
end

--- Drops `.` and doubled slashes. A `..` stays, since only the file system knows where it leads after a link.
---@param path string
---@return string
function paths.tidy(path)
  local root, parts = paths.parts(path)
  return root .. table.concat(parts, "/")
end

--- The parts of the folder that holds this one. On POSIX, for a link, that is the folder that holds its target.
---@param parts string[]
---@return string[]
local function above(parts)
  if paths.rules.is_windows then return table.move(parts, 1, #parts - 1, 1, {}) end
  local real = vfs.real_path("/" .. table.concat(parts, "/"))
  local name = table.remove(parts)
  local real_above = real and name and vfs.real_path("/" .. table.concat(parts, "/"))
  if not (real and real_above) or paths.tidy(real_above .. "/" .. name) == real then return parts end
  parts = {}
  for part in real:gmatch("([^/]+)/") do
    parts[#parts + 1] = part
  end
  return parts
end

--- The same as `paths.parts`, for the absolute path with no `..`.
---@return string root
---@return string[] parts
local function whole_parts(path)
  local parts, root, rest = {}, root_of(path)
  if root == "" then
    root, rest = root_of(core.working_folder():gsub("/?$", "/", 1) .. rest)
  elseif root == "/" and paths.rules.is_windows then
    root = root_of(core.working_folder())
  end
  for part in rest:gmatch("[^/]+") do
    if part == ".." then
      parts = above(parts)
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return root, parts
end

--- The absolute path, with no `..`.
---@param path string
---@return string
function paths.whole(path)
  local root, parts = whole_parts(path)
  return root .. table.concat(parts, "/")
end

--- The same for all spellings of a name, which on Windows may be in any letter case.
---@param name string
---@return string
function paths.fold(name)
  return paths.rules.is_windows and core.fold_case(name) or name
end

--- Windows ignores the dots and spaces that end a name, and has short names such as `PROGRA~1` for long ones. It
--- would ask a server about a path on it, so this looks only on drives. It does not look in zips, which have no short
--- names, and are themselves found by identity.
---@param root string
---@param parts string[] are changed
local function spell_out(root, parts)
  local real_path, may_exist = vfs.current().real_path, root:find("^%a:") ~= nil
  for index, part in ipairs(parts) do
    parts[index] = part:match("^.*[^. ]") or part
    if may_exist and part:find("~", 1, true) then
      local folder = root .. table.concat(parts, "/", 1, index - 1) .. (index > 1 and "/" or "")
      local real = real_path(folder .. part)
      local long = real and select(2, paths.split(real))
      if long and real_path(folder .. long) == real then parts[index] = long end
      may_exist = real ~= nil
    end
  end
end

--- One key for a file, however its path is spelt. It is only to compare: `paths.whole` is to open or to show.
---@param path string
---@return string
function paths.identity(path)
  local root, parts = whole_parts(path)
  if paths.rules.is_windows then spell_out(root, parts) end
  return paths.fold(root .. table.concat(parts, "/"))
end

--- A path from a folder that it is under, or else nil.
---@param folder string
---@param path string
---@return string?
function paths.within(folder, path)
  local top, root, parts = paths.identity(folder), whole_parts(path)
  local depth = #select(2, paths.parts(top))
  if #parts <= depth or paths.identity(root .. table.concat(parts, "/", 1, depth)) ~= top then return nil end
  return table.concat(parts, "/", depth + 1)
end

---@param script string? with none, the path is left relative to the working folder
---@param path string
---@return string
function paths.beside(script, path)
  path = paths.slashed(path):gsub("\\", "/")
  return paths.tidy(script and not paths.is_absolute(path) and paths.split(script) .. path or path)
end

--- The same for a file to read. One that is not beside the script may be in the working folder, as when its name
--- comes from the command line.
---@param script string?
---@param path string
---@return string
function paths.locate(script, path)
  local beside, here = paths.beside(script, path), paths.beside(nil, path)
  return beside ~= here and not vfs.stat(beside) and vfs.stat(here) and here or beside
end

local function calling_script()
  local caller = errors.callers(1)[1]
  return caller and caller.on_disk and caller.file or nil
end

--- Resolves a path that the user's running code has passed.
---@param path string
---@return string
function paths.from_caller(path)
  return paths.beside(calling_script(), path)
end

--- The same for a file to read.
---@param path string
---@return string
function paths.find(path)
  return paths.locate(calling_script(), path)
end

return paths
