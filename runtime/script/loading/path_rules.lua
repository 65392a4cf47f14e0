--- How each system spells a path. Nothing here looks at a file.
local path_rules = {}

---@class mote.PathRules
---@field is_windows boolean
---@field slashed fun(path: string): string with `/` between folders
---@field root fun(path: string): string, string the root of a slashed path, empty or with its slash, and the rest

---@type mote.PathRules
path_rules.POSIX = {
  is_windows = false,
  slashed = function(path)
    return path
  end,
  root = function(path)
    return path:match("^(/?)(.*)$")
  end,
}

--- A root is `C:/`, `//server/share/`, or `/` for the working folder's drive. `c:x` has none: it names a mount.
---@type mote.PathRules
path_rules.WINDOWS = {
  is_windows = true,
  slashed = function(path)
    return (path:gsub("\\", "/"):gsub("^//[?.]/([A-Za-z]:/)", "%1"):gsub("^//[?.]/[Uu][Nn][Cc]/", "//"))
  end,
  root = function(path)
    local drive, rest = path:match("^([A-Za-z]:/)(.*)$")
    if drive then return drive, rest end
    local server, share, within = path:match("^//+([^/]+)/*([^/]*)(.*)$")
    if server then return ("//%s/%s%s"):format(server, share, share == "" and "" or "/"), within end
    return path:match("^(/?)(.*)$")
  end,
}

--- In every folder, and with any ending, Windows takes these names for devices.
local DEVICES = { CON = true, PRN = true, AUX = true, NUL = true, ["CONIN$"] = true, ["CONOUT$"] = true }
for digit in ("0123456789¹²³"):gmatch(utf8.charpattern) do
  DEVICES["COM" .. digit], DEVICES["LPT" .. digit] = true, true
end

local function is_device(name)
  local stem, rest = name:match("^([^. ]*) *(.?)")
  return (rest == "" or rest == ".") and DEVICES[stem:upper()]
end

--- Why a path from some folder may not name a plain file in that folder on every system.
---@param relative string with either slash
---@return string? reason to follow the path in a message
function path_rules.unportable(relative)
  if relative:find("^[/\\]") or relative:find("^[A-Za-z]:") then return "is not relative to its folder" end
  if relative:find('[\0-\31<>:"|?*]') then return 'has a control character or one of < > : " | ? *' end
  for name in relative:gmatch("[^/\\]+") do
    if name == ".." then return "has `..` in it" end
    if name ~= "." and name:find("[. ]$") then return "has a name that ends in a dot or a space" end
    if is_device(name) then return "has a name that Windows keeps for a device" end
  end
end

return path_rules
