-- Holds mote.h to what it says of the calls that need the OpenGL context. context_host.c makes the calls.
local hosts = require("spec.support.hosts")
local mote = require("mote")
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
  -- Its inner effect is new each time, and is unloaded with its one instance.
  ["fleeting.lua"] = [[
    local mote = require "mote"
    return mote.effect {
      emitters = { {} },
      on_start = function(fx) fx:spawn(mote.effect { emitters = { { rate = 10, texture = "dot.png" } } }) end,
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

-- These use the GPU for what a script does, or leave their work for later.
local IDLE = names_in([[
  mote_destroy_world mote_reload mote_preload_in_background mote_unload mote_mount
  mote_load_mods mote_load_mod mote_unload_mod mote_set_mod_settings mote_signal]])

local function run_host()
  local folder, printed = scratch.folder(), {}
  for name, text in pairs(FILES) do
    folder:write(name, text)
  end
  mote.image({ width = 2, height = 2 }):save(folder:path("dot.png"))
  local ran = hosts.run(folder, "context_host")
  assert(ran.status == 0 and ran.err == "", ran.out .. ran.err)
  for label, value in ran.out:gmatch("([^\n]+) (%S+)\n") do
    printed[label] = tonumber(value) or value
  end
  return printed
end

describe("with no OpenGL context current", function()
  local header, printed, always, to_upload

  lazy_setup(function()
    local file <close> = assert(io.open("bindings/c/mote.h"))
    header, printed = file:read("a"), run_host()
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
      assert.equal(IDLE[name] and "MOTE_SUCCESS" or "MOTE_ERROR_NO_OPENGL", printed[name], name)
    end
  end)

  it("the end of an instance and a light is carried out on the GPU by the next call with one", function()
    local shadow_map = 4 * 1024 * 1024
    assert.is_true(printed["bytes full"] - printed["bytes left"] > shadow_map)
    assert.is_true(printed["bytes left"] < shadow_map / 2)
    assert.equal(printed["counted full"] - printed["counted left"], printed["objects full"] - printed["objects left"])
  end)

  it("a world that is destroyed is freed by the next call under its context", function()
    assert.is_true(printed["objects left"] > printed["objects first"])
    assert.equal(printed["objects first"], printed["objects last"])
  end)
end)
