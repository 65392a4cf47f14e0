local lfs = require("lfs")
local mote = require("mote")

local REMEDY = ": run `build/mote script scripts/art/gallery.lua`"

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

local function scripts_under(folder, found)
  for name in lfs.dir(folder) do
    local path = folder .. "/" .. name
    if name:find("%.lua$") then found[#found + 1] = path end
    if not name:find("^%.") and lfs.attributes(path, "mode") == "directory" then scripts_under(path, found) end
  end
  return found
end

describe("the gallery", function()
  local page, scripts = read("docs/gallery.md"), scripts_under("scripts/scenes", scripts_under("scripts/effects", {}))

  it("has a picture of every stock effect and scene, and no others", function()
    local wanted, kept = {}, {}
    for _, path in ipairs(scripts) do
      local name = path:match("^scripts/%a+/([^/]+)%.lua$")
      if name then
        wanted[name .. ".png"] = true
        assert(page:find(("(images/gallery/%s.png)"):format(name), 1, true), name .. " needs a row in shots.lua")
      end
    end
    for name in lfs.dir("docs/images/gallery") do
      if not name:find("^%.") then kept[name] = mote.image("docs/images/gallery/" .. name).width >= 320 end
    end
    assert.same(wanted, kept)
  end)

  it("links to every one of their scripts", function()
    assert.is_true(#scripts > 0)
    for _, path in ipairs(scripts) do
      assert(page:find("(../" .. path .. ")", 1, true), path .. " is missing" .. REMEDY)
    end
  end)
end)
