local every_renderer = require("spec.support.every_renderer")
local host = require("host_gl")
local hosting = require("spec.support.hosting")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local SIDE, GL_NO_ERROR = 32, 0
local CAMERA = mote.camera { position = { 0, 1, 5 }, near = 0.5, far = 50 }
local FLAT = mote.camera { position = { 0, 0, 5 }, height = 2, far = 10 }

local function square(fields)
  local look = { bursts = { { count = 1 } }, sprite = "square", size = 1, blend = "add", intensity = 0.25 }
  return mote.effect { emitters = { test_worlds.with(look, fields) } }
end

local function channels_of(image)
  local all = {}
  for y = 0, image.height - 1 do
    for x = 0, image.width - 1 do
      all[#all + 1] = table.concat({ image:pixel(x, y) }, " ")
    end
  end
  return all
end

-- Makes each kind of call that touches GL, with `check(name)` after it. Gives all that those calls produced.
local function work_out(check, framebuffer)
  local folder, results = scratch.folder(), {}
  local path = every_renderer.write(folder)
  local world, fx, target
  local function step(name, f)
    results[name] = f()
    check(name)
  end
  local function fails(pattern, f, ...)
    local ok, message = pcall(f, ...)
    assert.is_false(ok)
    assert.matches(pattern, message)
  end

  step("create", function()
    world = test_worlds.world { on_error = function() end }
  end)
  step("furnish", function()
    every_renderer.furnish(world)
  end)
  step("spawn", function()
    fx = world:spawn(path)
  end)
  step("add a collider", function()
    world:add_collider(mote.collider.depth {})
  end)
  step("update", function()
    test_worlds.run(world, 0.1)
  end)
  step("draw", function()
    world:draw(CAMERA)
  end)
  step("draw by name", function()
    world:draw(CAMERA, framebuffer)
  end)
  step("update against depth", function()
    world:update(0.1)
  end)
  step("sync", function()
    world:sync()
  end)
  step("stats", function()
    return world:stats().particles
  end)
  step("count", function()
    return fx:emitter(1):count()
  end)
  step("particles", function()
    return fx:emitter(1):particles()[7].position.x + #fx:emitter(7):particles()
  end)
  step("capture", function()
    return channels_of(world:capture { width = SIDE, height = SIDE, camera = CAMERA, bloom = true, exposure = 4 })
  end)
  step("make a target", function()
    target = mote.target { width = SIDE, height = SIDE, format = "rgba16f" }
  end)
  step("clear", function()
    target:clear("#203040")
  end)
  step("draw to a target", function()
    world:draw(CAMERA, target)
  end)
  step("read a target", function()
    return channels_of(target:image())
  end)
  step("destroy a target", function()
    target:destroy()
  end)
  step("seek", function()
    fx:seek(0.05)
  end)
  step("reload", function()
    folder:write("medley.lua", (every_renderer.EFFECT:gsub("intensity = 0.2", "intensity = 0.25")))
    return world:reload()
  end)
  step("save and restore", function()
    world:restore(world:save())
  end)
  step("draw again", function()
    world:draw(CAMERA)
  end)
  step("fail to spawn", function()
    local textures = { { texture = folder:path("ramp.png") }, { texture = folder:write("bad.png", "no picture") } }
    fails("bad.png", world.spawn, world, mote.effect { emitters = textures })
  end)
  step("fail to draw", function()
    fails(
      "not the depth attachment",
      world.draw,
      world,
      CAMERA,
      mote.framebuffer { id = framebuffer.id, depth_texture = 9999 }
    )
  end)
  step("fail to grade", function()
    target = mote.target { width = 2, height = 2, format = "rgba8" }
    fails("need a target of", target.image, target, { bloom = true })
  end)
  step("collect", function()
    target = nil
    mote.world()
    collectgarbage()
    world:update(0)
  end)
  step("destroy", function()
    world:destroy()
  end)
  return results
end

describe("in a host's context, mote", function()
  after_each(hosting.close_all)

  local function run(options, meddles)
    hosting.open(options)
    local id, depth = host.bind(SIDE, "rgba16f", options.samples, 1, "24+8", true)
    if meddles then host.dirty_state() end
    local before = host.state()
    assert.equal(GL_NO_ERROR, host.error())
    local results = work_out(function(name)
      assert.equal(GL_NO_ERROR, host.error(), name)
      assert.same(before, host.state(), name)
    end, mote.framebuffer { id = id, depth_texture = depth })
    if meddles then host.relent() end
    results.picture = host.reds()
    return results
  end

  for name, options in pairs {
    ["the core profile"] = { samples = 4 },
    ["the compatibility profile"] = { samples = 0, compatible = true },
  } do
    it("neither changes nor obeys any state of " .. name, function()
      local calm, meddled = run(options, false), run(options, true)
      assert.equal(46, calm.stats)
      assert.equal(1, calm.reload)
      assert.is_true(math.max(table.unpack(calm.picture)) > 0.3)
      for step, result in pairs(calm) do
        assert.same(result, meddled[step], step)
      end
    end)
  end

  it("draws the same square past a sampler, a scissor, a mask, a blend mode and a pixel buffer", function()
    hosting.open()
    local folder, grey = scratch.folder(), mote.image { width = 1, height = 1 }
    grey:set_pixel(0, 0, 128, 128, 128, 255)
    grey:save(folder:path("grey.png"))
    host.bind(SIDE, "srgb8", 0)
    host.dirty_state()
    local before, world = host.state(), test_worlds.world()
    world:spawn(
      mote.effect { emitters = { { bursts = { { count = 1 } }, size = 1, texture = folder:path("grey.png") } } }
    )
    world:update(0)
    world:draw(FLAT)
    assert.same(before, host.state())
    host.relent()
    for x, expected in pairs { [7] = 0, [8] = 128, [23] = 128, [24] = 0 } do
      assert.near(expected, 255 * host.red(x, 16), 1)
    end
  end)

  it("keeps what the host's callbacks change in the middle of an update, and goes on", function()
    hosting.open()
    host.bind(SIDE, "rgba16f", 0)
    local seen, left = {}, host.state()
    local world = test_worlds.world {
      on_error = function()
        seen.error = host.state()
        host.viewport(0, 0, SIDE / 2, SIDE)
        left = host.state()
      end,
    }
    local expected = {}
    world:on("born", function()
      seen.event, expected.event = host.state(), left
      host.dirty_state()
      expected.error = host.state()
      error("spoilt")
    end)
    world:spawn(square { on_birth = { event = "born" } })
    world:advance(0.2)
    world:draw(FLAT)
    assert.is_table(expected.error)
    assert.same(expected, seen)
    assert.same(left, host.state())
    host.relent()
    assert.near(0.25, host.red(8, 16), 0.01)
    assert.equal(0, host.red(18, 16))
  end)

  for name, code in pairs { INVALID_ENUM = 0x500, INVALID_VALUE = 0x501, INVALID_OPERATION = 0x502 } do
    it("does not take a pending " .. name .. " for its own, and leaves it pending", function()
      hosting.open()
      local before = host.state()
      host.blunder(code)
      local image = test_worlds.world():capture { width = 2, height = 2, background = "#808080" }
      assert.same({ code, GL_NO_ERROR }, { host.error(), host.error() })
      assert.equal(128, (image:pixel(0, 0)))
      assert.same(before, host.state())
    end)
  end

  it("makes no GL call for a world whose effects have finished", function()
    hosting.open { compatible = true }
    if not select(2, host.version()) then pending("only the compatibility profile can forbid calls") end
    host.bind(SIDE, "rgba8", 0, 1)
    local world = test_worlds.world()
    local fx = world:spawn(square { lifetime = 0.05 })
    world:spawn(square { lifetime = 0.05, stateless = true })
    local function frame()
      world:update(1 / 60)
      world:draw(FLAT)
      fx:set_position { 1, 2, 3 }
      return world:stats()
    end
    for _ = 1, 20 do
      frame()
    end
    host.forbid(true)
    local ok, stats = pcall(frame)
    host.forbid(false)
    assert.equal(GL_NO_ERROR, host.error())
    assert.is_true(ok)
    assert.equal(0, stats.gpu_ms)
  end)

  it("leaves a framebuffer's second draw buffer alone", function()
    hosting.open()
    host.bind(SIDE, "rgba16f", 0)
    host.add_buffer()
    local before, world = host.state(), test_worlds.world()
    world:spawn(square { intensity = 1 })
    world:update(0)
    world:draw(FLAT)
    assert.same(before, host.state())
    assert.equal(0.25, host.red(16, 16))
  end)
end)

describe("worlds under different contexts", function()
  after_each(hosting.close_all)

  local function lit_world(intensity)
    local world = test_worlds.world()
    world:spawn(square { intensity = intensity })
    return world
  end

  local function middle(world)
    world:update(0.01)
    return (world:capture({ width = 8, height = 8, camera = FLAT }):pixel(4, 4))
  end

  it("each draw their own picture, and refuse another's context", function()
    local first = hosting.open()
    local dim = lit_world(0.25)
    local second = hosting.open { compatible = true }
    local bright = lit_world(1)
    for _ = 1, 2 do
      host.enter(first)
      assert.near(137, middle(dim), 1)
      assert.error_matches(function()
        bright:update(0)
      end, "context that this was made under is not current")
      host.enter(second)
      assert.equal(255, middle(bright))
    end
  end)

  it("include one in mote's own, which hands the host's context back", function()
    local world = lit_world(0.25)
    local context = hosting.open { window = true }
    assert.near(137, middle(world), 1)
    assert.is_true(host.is_current(context))
    assert.error_matches(function()
      world:draw(FLAT)
    end, "no framebuffer is bound")
    assert.is_true(host.is_current(context))
  end)

  -- A new context may get the address of one that has gone, and its objects then have the same names.
  it("delete nothing as garbage once their names stand for the host's objects", function()
    hosting.open()
    local orphans = { mote.target { width = 1, height = 1 } }
    local objects = host.objects()
    host.relabel()
    table.remove(orphans)
    collectgarbage()
    mote.target({ width = 1, height = 1 }):destroy()
    assert.equal(objects, host.objects())
  end)

  it("are collected under their own context alone", function()
    local first = hosting.open()
    mote.world()
    hosting.open()
    host.dirty_state()
    local world = test_worlds.world()
    local objects = host.objects()
    collectgarbage()
    world:sync()
    assert.equal(objects, host.objects())
    host.relent()
    host.enter(first)
    mote.world():destroy()
    assert.equal(0, host.objects())
  end)
end)
