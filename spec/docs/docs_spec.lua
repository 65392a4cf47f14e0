local lfs = require("lfs")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

local PAGES = { "README.md" }
for name in lfs.dir("docs") do
  if name:find("%.md$") then PAGES[#PAGES + 1] = "docs/" .. name end
end

describe("the docs", function()
  it("link only to files that exist", function()
    for _, page in ipairs(PAGES) do
      for target in read(page):gmatch("%]%(([^)#]+)") do
        assert(lfs.attributes((page:match(".*/") or "") .. target), page .. " links to " .. target)
      end
    end
  end)

  it("show effects and scenes that play", function()
    local folder, played = scratch.folder(), 0
    folder:write("fire.lua", read("README.md"):match("```lua\n(.-)```"))
    for _, page in ipairs(PAGES) do
      for code in read(page):gmatch("```lua\n(.-)```") do
        local kind = code:match("\nreturn mote%.(%a+) {") or code:find("\nreturn mote%.variant%(") and "effect"
        local name = code:match("^%-%- ([%w_]+%.lua)\n") or played .. ".lua"
        assert(load(code, page))
        if kind == "effect" or kind == "scene" then
          local world = test_worlds.world()
          world[kind == "scene" and "play" or "spawn"](world, folder:write(name, code))
          world:advance(2.1)
          world:sync()
          assert.same({}, world:errors())
          assert.is_true(world:stats().particles > 0, code)
          played = played + 1
        end
      end
    end
    assert.is_true(played >= 3)
  end)

  it("name every function of the module and every method of its objects", function()
    local text = read("docs/api.md") .. read("docs/guide.md") .. read("docs/light.md")
    local world, emitter, fx = test_worlds.spawn {}
    local size = { width = 1, height = 1 }
    local objects = {
      world,
      emitter,
      fx,
      world:node(),
      world:prop { shape = "box" },
      world:light { kind = "point" },
      world:add_force(mote.force.drag()),
      mote.camera(),
      mote.target(size),
      mote.image(size),
      world:play(mote.scene {}),
    }
    local sets = { mote }
    for _, object in ipairs(objects) do
      sets[#sets + 1] = getmetatable(object)
    end
    for _, set in ipairs(sets) do
      for name in pairs(set) do
        assert(name:find("^_") or text:find("[`.:]" .. name .. "%f[^%w_]"), name .. " is not in the docs")
      end
    end
  end)
end)
