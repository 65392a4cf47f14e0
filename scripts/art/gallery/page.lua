--- The text of docs/gallery.md.

local HEAD = [[
# Gallery

Every stock effect and scene, with links to its source. `./dev run FILE` plays one.

`mote script scripts/art/gallery.lua` makes this page and its pictures from the rows of
[shots.lua](../scripts/art/gallery/shots.lua). With names, it draws only those again, and with `--page`, none.
]]

local ENTRY = [[
## %s

%s

![%s](images/gallery/%s.png)

Source: %s
]]

---@return string?
local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

--- Lists a script, and then those that it requires or names, which are beside it.
---@param sources { path: string, text: string }[]
local function collect(folder, path, sources)
  for _, source in ipairs(sources) do
    if source.path == path then return sources end
  end
  local text, beside = read(folder .. path), path:match("^.*/")
  if not text then return sources end
  sources[#sources + 1] = { path = path, text = text }
  for module in text:gmatch('require[ (]"([%w_.]+)"') do
    collect(folder, beside .. module:gsub("%.", "/") .. ".lua", sources)
  end
  for file in text:gmatch('"([%w_/.]+%.lua)"') do
    collect(folder, ((beside .. file):gsub("[%w_]+/%.%./", "")), sources)
  end
  return sources
end

--- The comment that a script opens with.
local function description(text)
  return (text:match("^(.-)\n[^-]"):gsub("^%-+ ", ""):gsub("\n%-+ ?", "\n"))
end

---@param shots art.Shot[]
---@param folder string where scripts/ is, with a closing slash
---@return string
return function(shots, folder)
  local sorted, links, entries = table.move(shots, 1, #shots, 1, {}), { Effects = {}, Scenes = {} }, {}
  table.sort(sorted, function(a, b)
    if a.is_scene ~= b.is_scene then return not a.is_scene end
    return a.name < b.name
  end)
  for _, shot in ipairs(sorted) do
    local path = (shot.is_scene and "scenes/" or "effects/") .. shot.name .. ".lua"
    local sources, source_links = collect(folder, path, {}), {}
    assert(sources[1], "there is no " .. folder .. path)
    for index, source in ipairs(sources) do
      source_links[index] = ("[%s](../scripts/%s)"):format(source.path, source.path)
    end
    table.insert(shot.is_scene and links.Scenes or links.Effects, ("[%s](#%s)"):format(shot.name, shot.name))
    entries[#entries + 1] =
      ENTRY:format(shot.name, description(sources[1].text), shot.name, shot.name, table.concat(source_links, ", "))
  end
  local contents = ("- Effects: %s\n- Scenes: %s\n"):format(
    table.concat(links.Effects, ", "),
    table.concat(links.Scenes, ", ")
  )
  return table.concat({ HEAD, contents, table.unpack(entries) }, "\n")
end
