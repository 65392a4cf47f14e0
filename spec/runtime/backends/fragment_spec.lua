-- What only the fragment back end does: it splits large dispatches, draws large emitters with no staging, and keeps
-- within the size of a texture.
local canvas = require("spec.support.canvas")
local hosts = require("spec.support.hosts")
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local function spawn(emitters)
  local world = test_worlds.world { backend = "fragment", seed = 1 }
  return world, world:spawn(mote.effect { emitters = emitters })
end

describe("the fragment back end", function()
  it("moves and counts every particle of a dispatch that takes several draws", function()
    local COUNT = 70000
    local world, fx = spawn {
      {
        bursts = { { count = COUNT } },
        lifetime = mote.range(1, 3),
        forces = { mote.force.gravity { 0, -10, 0 } },
        attributes = { tag = 0 },
        init = function(p)
          p.tag = p.id % 1000
        end,
      },
    }
    test_worlds.run(world, 2, 4)
    local living = fx:emitter(1):particles()
    assert.equal(#living, fx:emitter(1):count())
    assert.near(COUNT / 2, #living, COUNT / 100)
    local wrong = 0
    for _, p in ipairs(living) do
      if math.abs(p.position.y + 20) > 1e-3 or p.tag ~= p.id % 1000 or p.lifetime < 2 then wrong = wrong + 1 end
    end
    assert.equal(0, wrong)
  end)

  it("takes at most 100 bytes for each plain particle of a large emitter that is drawn", function()
    local world, fx = spawn { { rate = 1e5, lifetime = 1, size = 1, size_unit = "pixels" } }
    test_worlds.run(world, 1.5, 10)
    canvas.capture(world)
    assert.is_true(world:stats().gpu_bytes <= 100 * fx:emitter(1):count(), world:stats().gpu_bytes .. " bytes")
  end)

  for name, fields in pairs {
    ["small squares"] = { sprite = "square", size = 2, size_unit = "pixels" },
    ["small turned sprites"] = { size = 9, aspect = 0.5, size_unit = "pixels", angle = mote.range(0, 6) },
    ["large sprites"] = { size = 9, angle = mote.range(0, 6) },
  } do
    it("draws " .. name .. " straight from their pages as it would stage them, up to the view's edges", function()
      local function picture()
        local world = spawn {
          test_worlds.with(fields, {
            bursts = { { count = 300 } },
            shape = mote.shape.box { size = { 80, 80, 0 } },
            color = mote.range({ 1, 0, 0, 0.8 }, { 0, 1, 0, 0.8 }),
          }),
        }
        world:update(0)
        return canvas.capture(world), world:stats().dispatches
      end
      local staged, staging_calls = picture()
      specialising.always()
      local direct, direct_calls = picture()
      local _, unlike, lit = canvas.difference(staged, direct)
      assert.is_true(direct_calls < staging_calls)
      assert.is_true(lit > 500 and unlike <= lit / 100, ("%d of %d lit pixels differ"):format(unlike, lit))
    end)
  end
end)

describe("where textures are only 2,048 texels a side #slow", function()
  local function output(source)
    local folder = scratch.folder()
    local start = 'local mote = require "mote" local world = mote.world { backend = "fragment" }\n'
    local result = program.run(folder, { "script", folder:write("script.lua", start .. source) }, {
      LD_PRELOAD = hosts.BUILD .. "/faulty_driver.so",
      MOTE_DRIVER_FAULT = "small textures",
      ASAN_OPTIONS = "verify_asan_link_order=0:" .. (os.getenv("ASAN_OPTIONS") or ""),
    })
    assert.equal(0, result.status, result.err)
    return result.out
  end

  -- One texture has the slots of 2,097,152.
  it("particles that fill one go on in another", function()
    local printed = output([[
      local fx = world:spawn(mote.effect { emitters = { { bursts = { { count = 2200000 } } } } })
      world:update(0.1)
      print(fx:emitter(1):count(), #world:errors())
    ]])
    assert.equal("2200000\t0\n", printed)
  end)

  -- One texture has 599,186 trigger records, and each of these parents fires one.
  it("children whose triggers do not fit one are dropped, and an error says so", function()
    local printed = output([[
      local fx = world:spawn(mote.effect { emitters = {
        { bursts = { { count = 600000 } }, on_birth = { emit = "child" } }, { name = "child" } } })
      for _ = 1, 3 do world:update(0.1) end
      print(fx:emitter("child"):count(), world:stats().dropped, world:errors()[1])
    ]])
    assert.matches("^599186\t814\t.*more triggers in one step than", printed)
  end)
end)
