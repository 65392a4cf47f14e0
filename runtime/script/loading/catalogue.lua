--- Lists the effects that have a name such as "base:fire". It runs none of them, since a mounted folder may hold the
--- game's own program. What a file returns is told from its text.
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

--- So that a mount of a very large folder, or a circle of links, cannot stall the game.
local DEEPEST, MOST_NAMES = 8, 10000

--- The functions whose result is no effect, by the last word of their name.
local NOT_EFFECTS = {}
for word in ("scene mod mesh field setmetatable function range choice curve gradient wave"):gmatch("%S+") do
  NOT_EFFECTS[word] = true
end

--- What has been found of each file, for each world.
---@type table<mote.World, table<string, { stamp: integer, is_effect: boolean }>>
local verdicts = setmetatable({}, { __mode = "k" })

--- Whether the expression at the start of a text is a call that may make an effect, as one of a helper does.
local function is_making(expression)
  local called = expression:gsub("^require%s*%(?%s*[\"']mote[\"']%s*%)?", "mote", 1):match("^([%w_.:]+)%s*[({\"']")
  if not called or called:find("^mote%.") and not (called == "mote.effect" or called == "mote.variant") then
    return false
  end
  return not NOT_EFFECTS[called:match("[^.:]*$")]
end

---@param text string
local function returns_effect(text)
  ---@type integer?
  local start
  text = "\n" .. text:gsub("; *return", "\nreturn")
  for place in text:gmatch("[\r\n]return%f[^%w_]%s*()") do
    start = place --[[@as integer]]
  end
  if not start then return false end
  local variable = text:match("^([%a_][%w_]*)%s*$", start) or text:match("^([%a_][%w_]*)%s*%-%-", start)
  if variable then start = text:match("[\r\n;] ?local%s+" .. variable .. "%s*=%s*()") end
  return start ~= nil and is_making(text:sub(start, start + 200))
end

local function is_effect(world, path, stamp)
  verdicts[world] = verdicts[world] or {}
  local verdict = verdicts[world][path]
  if not (verdict and verdict.stamp == stamp) then
    verdict = { stamp = stamp, is_effect = returns_effect(vfs.read_text(path) or "") }
    verdicts[world][path] = verdict
  end
  return verdict.is_effect
end

--- The paths of the effects in a folder, from that folder and with no ".lua". Mods that lie in it are left out.
---@param world mote.World
---@param top string
---@return table<string, true>
local function effects_in(world, top)
  local found, folders, left = {}, { "" }, MOST_NAMES
  for _, folder in ipairs(folders) do
    local path = paths.tidy(top .. "/" .. folder)
    local is_of_mods = folder ~= "" and world._mods and world._mods:is_root(path)
    local names = not is_of_mods and left > 0 and vfs.list(path == "" and "." or path) or {}
    table.sort(names)
    for _, name in ipairs(table.move(names, 1, math.min(#names, left), 1, {})) do
      local file = paths.tidy(top .. "/" .. folder .. name)
      local stamp = vfs.stat(file)
      if not stamp and select(2, folder:gsub("/", "")) < DEEPEST then folders[#folders + 1] = folder .. name .. "/" end
      if stamp and name:find("%.lua$") and is_effect(world, file, stamp) then
        found[folder .. name:sub(1, -5)] = true
      end
    end
    left = left - #names
  end
  return found
end

---@param world mote.World
---@return string[] in order
return function(world)
  local tops, names = {}, {}
  for name, mod in pairs(world._mods and world._mods.named or {}) do
    tops[name] = mod.is_on and mod.folder .. "/effects" or nil
  end
  for name, folder in pairs(world._mounts) do
    tops[name] = folder
  end
  for prefix, top in pairs(tops) do
    local found = effects_in(world, top)
    for file in pairs(found) do
      local short = file:match("^effects/(.*)")
      local is_shortened = short and not vfs.stat(("%s/%s.lua"):format(top, short))
      names[#names + 1] = prefix .. ":" .. (is_shortened and short or file)
    end
  end
  table.sort(names)
  return names
end
