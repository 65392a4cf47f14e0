-- Holds mote.h to what it says of the calls that need the OpenGL context. context_host.c makes the calls.
local hosts = require("spec.support.hosts")
local scratch = require("spec.support.scratch")

local FILES = {
  ["dust.lua"] = [[
    local mote = require "mote"
    local glint = mote.effect { emitters = { { rate = 10 } } }
    return mote.effect {
      params = { rate = 1000 },
      emitters = { {
        name = "dust", rate = mote.param "rate", shape = mote.shape.mesh { mesh = "body" },
        forces = { mote.force.attract { node = "home" } },
      } },
      on_start = function(fx) fx:spawn(glint) end,
    }]],
  ["other.lua"] = 'return require("mote").effect { emitters = { {} } }',
  ["wind.fga"] = "1,1,1, 0,0,0, 1,1,1, 1,0,0,",
  ["other.fga"] = "1,1,1, 0,0,0, 1,1,1, 2,0,0,",
  ["mods/extra/mod.lua"] = 'return require("mote").mod { name = "extra" }',
}

local function names_in(text)
  local names = {}
  for name in text:gmatch("mote_[%l_]+") do
    names[name] = true
  end
  return names
end

describe("with no OpenGL context current", function()
  local header, printed, always, to_upload

  lazy_setup(function()
    local file <close> = assert(io.open("bindings/c/mote.h"))
    local folder = scratch.folder()
    for name, text in pairs(FILES) do
      folder:write(name, text)
    end
    local ran = hosts.run(folder, "context_host")
    assert(ran.status == 0 and ran.err == "", ran.out .. ran.err)
    header, printed = file:read("a"), {}
    for label, value in ran.out:gmatch("([^\n]+) (%S+)\n") do
      printed[label] = tonumber(value) or value
    end
    always = names_in(header:match("These calls need(.-)These need it only"))
    to_upload = names_in(header:match("These need it only(.-)No other call"))
  end)

  it("every call succeeds that mote.h does not list as needing one", function()
    local expected, found = {}, {}
    for name in header:gmatch("\nMoteResult (mote_[%l_]+)%(") do
      if not always[name] then
        expected[name], found[name] = "MOTE_SUCCESS", printed[name]
      end
    end
    assert.truthy(expected.mote_destroy_instance and expected.mote_spawn)
    assert.same(expected, found)
  end)

  it("a call that must upload something is refused", function()
    assert.truthy(to_upload.mote_spawn)
    for name in pairs(to_upload) do
      assert.equal("MOTE_ERROR_NO_OPENGL", printed["uploading " .. name], name)
    end
  end)

  it("a call that needs one is refused, unless it has no work for the GPU", function()
    always.mote_make_world = nil
    for name in pairs(always) do
      assert(printed[name] == "MOTE_ERROR_NO_OPENGL" or printed[name] == "MOTE_SUCCESS", name)
    end
    assert.equal("MOTE_ERROR_NO_OPENGL", printed.mote_update)
    assert.equal("MOTE_ERROR_NO_OPENGL", printed.mote_draw)
  end)

  it("the end of an instance and a light frees as much as it does with one", function()
    assert.is_true(printed["bytes with"] < printed["bytes full"])
    assert.equal(printed["bytes with"], printed["bytes without"])
    assert.equal(printed["objects with"], printed["objects without"])
  end)

  it("a world that is destroyed is freed by the next call under its context", function()
    assert.is_true(printed["objects with"] > printed["objects first"])
    assert.equal(printed["objects first"], printed["objects last"])
  end)
end)
