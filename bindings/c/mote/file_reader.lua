--- Makes a host's MoteFileReader into a file system for vfs.lua.
local core = require("runtime.script.native.core")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local MISSING, UNREADABLE = "the game's file reader has no such file", "the game's file reader failed"

--- An archive has no links, so `..` is the folder above by name.
---@param path string
---@return string
local function plain(path)
  local parts, root, written = {}, paths.parts(path)
  for _, part in ipairs(written) do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= ".." or root == "" then
      parts[#parts + 1] = part
    end
  end
  return (root ~= "" or parts[1]) and root .. table.concat(parts, "/") or "."
end

---@param host mote.c.Host
---@return mote.FileSystem
return function(host)
  -- What a mod or a patch names has been made whole with the working folder, of which the host may know nothing.
  local function hosts_name(path)
    path = plain(path)
    if not paths.is_absolute(path) then return path end
    local here = core.working_folder():gsub("/?$", "/", 1)
    return path:sub(1, #here) == here and not host.stat(path) and path:sub(#here + 1) or path
  end

  return vfs.file_system {
    stat = function(path)
      local size, version, is_folder = host.stat(hosts_name(path))
      if not size or is_folder then return nil, is_folder and "it is not a plain file" or MISSING end
      return version ~ size * 0x9e3779b97f4a7c15, size, math.huge
    end,

    read = function(path, size)
      local content = host.read(hosts_name(path), size)
      return content, not content and UNREADABLE or nil
    end,

    list = function(folder)
      local names, shown = host.list(plain(folder)), {}
      if not names then return nil, "the game's file reader cannot list it" end
      for _, name in ipairs(names) do
        if name:find("^[^./][^/]*$") then shown[#shown + 1] = name end
      end
      return shown
    end,

    -- An archive need not have entries for its folders.
    real_path = function(path)
      path = plain(path)
      return (host.stat(path) or host.list(path)) and path or nil
    end,
  }
end
