local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local skinning = require("spec.support.skinning")
local test_worlds = require("spec.support.test_worlds")

local TRIANGLES, BONES = 12, 6

-- Each triangle has a column of the texture to itself, so a uv tells the triangle and the place on it.
local function scattered_lists()
  math.randomseed(1)
  local lists = { positions = {}, triangles = {}, uvs = {}, joints = {}, weights = {} }
  for index = 1, 3 * TRIANGLES do
    local column, corner = (index - 1) // 3, (index - 1) % 3
    lists.positions[index] = { math.random(), math.random(), math.random() }
    lists.uvs[index] = { 2 * column + (corner == 1 and 1.5 or 0.5), corner == 2 and 1 or 0 }
    lists.triangles[column + 1] = { 3 * column + 1, 3 * column + 2, 3 * column + 3 }
    lists.joints[index], lists.weights[index] = {}, {}
    for slot = 1, 1 + index % 4 do
      lists.joints[index][slot], lists.weights[index][slot] = math.random(BONES), 0.1 + math.random()
    end
  end
  return lists
end

local function random_pose()
  local bones = {}
  for index = 1, BONES do
    bones[index] = skinning.bone(6 * math.random(), math.random(), math.random(), math.random())
    bones[index][11] = 0.5 + math.random()
  end
  return bones
end

local function point_at(lists, bones, uv)
  local first, b, c = 3 * math.floor(uv.x / 2), uv.x % 2 - 0.5, uv.y
  local function corner(number)
    return skinning.vertex(lists, first + number, bones)
  end
  return corner(1) * (1 - b - c) + corner(2) * b + corner(3) * c
end

local function noting_births(shape)
  return {
    rate = 6000,
    lifetime = 9,
    shape = shape,
    inherit_velocity = 0.5,
    attributes = { uv = mote.vec2(0), born = mote.vec3(0) },
    init = function(p, env)
      p.uv, p.born = env.uv, p.position
    end,
  }
end

local function least_x(emitter)
  local least = math.huge
  for _, p in ipairs(emitter:particles()) do
    least = math.min(least, p.position.x)
  end
  return least
end

describe("births on a skinned mesh", function()
  for _, way in ipairs { "in the effect", "bound", "specialised" } do
    it("lie between the poses that the CPU computes, and inherit their velocity: " .. way, function()
      local lists = scattered_lists()
      local mesh = mote.mesh(lists)
      local fields = noting_births(mote.shape.mesh { mesh = way == "in the effect" and mesh or "body", scale = 2 })
      if way == "specialised" then fields.lifetime = 20 end
      local world, emitter, fx = test_worlds.spawn(fields, { position = { 10, 0, 0 } })
      if way ~= "in the effect" then fx:bind_mesh("body", mesh) end
      local poses = { random_pose(), random_pose(), random_pose() }
      poses[0], poses[4] = poses[1], poses[3]
      for frame = 1, 4 do
        if frame < 4 then mesh:set_bones(poses[frame]) end
        if frame == 2 then canvas.capture(world) end
        world:update(0.1)
      end
      local particles = emitter:particles()
      assert.near(2400, #particles, 1)
      for _, p in ipairs(particles) do
        local time = (0.4 - p.age) / 0.1
        local frame, share = math.ceil(time), time - math.ceil(time) + 1
        if share > 1e-3 and share < 0.999 then
          local from, to = point_at(lists, poses[frame - 1], p.uv) * 2, point_at(lists, poses[frame], p.uv) * 2
          particle_lists.assert_vector(from + (to - from) * share + mote.vec3(10, 0, 0), p.born, 1e-3)
          particle_lists.assert_vector((to - from) / 0.1 * 0.5, p.velocity, 2e-3)
        end
      end
    end)
  end

  it("are spread along the way through the short steps of a long update", function()
    local mesh = mote.mesh(skinning.square())
    local fields = { rate = 500, lifetime = 9, capacity = 999, mass_over_life = mote.curve { 1, 2 } }
    local world, emitter = test_worlds.spawn(test_worlds.with(fields, { shape = mote.shape.mesh(mesh) }))
    mesh:set_bones { skinning.bone(0) }
    world:update(0)
    mesh:set_bones { skinning.bone(0, 0, 0, 8) }
    world:advance(1)
    particle_lists.assert_all(emitter:particles(), function(at, p)
      return math.abs(at.z - 8 * (1 - p.age)) < 1e-3
    end)
  end)

  it("go out along the posed normals", function()
    local mesh = mote.mesh(skinning.square())
    mesh:set_bones { { 0, 0, -3, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1 } }
    for _, p in ipairs(particle_lists.born(9, { shape = mote.shape.mesh(mesh), direction = "outward", speed = 1 })) do
      particle_lists.assert_vector({ 1, 0, 0 }, p.velocity)
    end
  end)

  it("follow each instance's own binding, and stop without one", function()
    local world = test_worlds.world()
    local effect =
      mote.effect { emitters = { { rate = 100, lifetime = 9, shape = mote.shape.mesh { mesh = "body" } } } }
    local all = { world:spawn(effect), world:spawn(effect), world:spawn(effect) }
    world:update(0.1)
    assert.equal(0, all[1]:emitter(1):count())
    for index = 1, 2 do
      local mesh = mote.mesh(skinning.square())
      mesh:set_bones { skinning.bone(0, 10 * index) }
      all[index]:bind_mesh("body", mesh)
    end
    world:update(0.2)
    assert.near(10.2, least_x(all[1]:emitter(1)), 0.2)
    assert.near(20.2, least_x(all[2]:emitter(1)), 0.2)
    all[1]:bind_mesh("body", nil)
    local objects = world:stats().gl_objects
    all[2]:destroy()
    assert.is_true(world:stats().gl_objects < objects)
    world:update(0.2)
    assert.same({ 20, 0 }, { all[1]:emitter(1):count(), all[3]:emitter(1):count() })
  end)

  it("take the mesh that their owner has bound, in a nested effect and after a restore", function()
    local game = Game.new()
    game:write("dust.lua", Game.effect 'emitters = { { rate = 100, shape = mote.shape.mesh { mesh = "body" } } }')
    game:write("curse.lua", Game.effect 'emitters = { {} }, effects = { { effect = "dust.lua", delay = 0.1 } }')
    local mesh = mote.mesh(skinning.square())
    mesh:set_bones { skinning.bone(0, 10) }
    game.world:spawn(game.folder:path("curse.lua")):bind_mesh("body", mesh)
    local world = test_worlds.world()
    world:restore(game.world:save())
    test_worlds.run(world, 0.5, 10)
    assert.near(10.2, least_x(world:instances()[1]:effects()[1]:emitter(1)), 0.2)
  end)
end)

describe("a skinned mesh", function()
  it("is drawn in its pose, as a prop and as a particle, from wherever that brings it into view", function()
    local mesh = mote.mesh(skinning.square())
    local world =
      canvas.world { particle_lists.burst(1, { mesh = mesh, align = "vertical", size = 8, offset = { 800, 0 } }) }
    assert.same({}, canvas.bounds(canvas.capture(world)))
    mesh:set_bones { skinning.bone(math.pi / 2, -100, 1) }
    assert.same({ 24, 16, 8, 8 }, canvas.bounds(canvas.capture(world)))
    world = test_worlds.world()
    world:prop { mesh = mesh, scale = 4, position = { 400, 0, 0 } }
    assert.same({ 28, 24, 4, 4 }, canvas.bounds(canvas.capture(world)))
  end)

  local WALKER = Game.script(skinning.MOVED .. "local body = " .. skinning.SQUARE .. [[
    return mote.effect { emitters = { { rate = %d, lifetime = 9, inherit_velocity = 1, shape = mote.shape.mesh(body) } },
      on_start = function(fx) fx.state.body = body end, on_reload = function() end,
      on_update = function(fx) fx.state.body:set_bones(moved(fx:time() ^ 2)) end }]])

  it("keeps its pose, and whoever poses it, through a reload", function()
    local game = Game.new()
    game:write("walker.lua", WALKER:format(100))
    local fx = game.world:spawn(game.folder:path("walker.lua"))
    game:run(1, 10)
    game:write("walker.lua", WALKER:format(200))
    game.world:reload()
    game.world:update(0.1)
    local particles = fx:emitter(1):particles()
    assert.equal(120, #particles)
    assert.near((1 - 0.81) / 0.1, particles[110].velocity.x, 1e-3)
  end)

  it("goes on from a snapshot as it would have", function()
    local game = Game.new()
    game:write("walker.lua", WALKER:format(100))
    game:write(
      "dust.lua",
      Game.effect [[emitters = { { rate = 100, lifetime = 9, inherit_velocity = 1,
      shape = mote.shape.mesh { mesh = "body" } } }]]
    )
    game.world:spawn(game.folder:path("walker.lua"), { name = "walker" })
    local held = mote.mesh(skinning.square())
    game.world:spawn(game.folder:path("dust.lua"), { name = "dust" }):bind_mesh("body", held)
    held:set_bones { skinning.bone(0, 1) }
    game:run(0.5, 10)
    held:set_bones { skinning.bone(1, 2) }
    local bytes = game.world:save()
    local function future(world, pose)
      world:update(0.1)
      if pose then held:set_bones { pose } end
      world:update(0.1)
      return particle_lists.bytes(world:find("walker"):emitter(1))
        .. particle_lists.bytes(world:find("dust"):emitter(1))
    end
    local still, other = future(game.world), test_worlds.world()
    other:restore(bytes)
    assert.is_true(still == future(other, skinning.bone(2, 5)))
    game.world:restore(bytes)
    assert.is_true(still == future(game.world))
    game.world:restore(bytes)
    assert.is_false(still == future(game.world, skinning.bone(2, 5)))
  end)

  it("can be made, bound and posed by a mod, in a restored world too", function()
    local function modded()
      local game = Modded.new()
      game:write(
        "mods/ghost/dust.lua",
        Game.effect [[emitters = { { rate = 100, lifetime = 0.1,
        shape = mote.shape.mesh { mesh = "body" } } }]]
      )
      game:write(
        "mods/ghost/mod.lua",
        Game.script(skinning.MOVED .. "local x, body = 0, " .. skinning.SQUARE .. [[
        return mote.mod { name = "ghost",
          on_load = function(mod) mod.world:spawn("dust.lua", { name = "dust" }):bind_mesh("body", body) end,
          on_update = function() x = x + 10; body:set_bones(moved(x)) end }]])
      )
      game:load_all()
      return game
    end
    local game, other = modded(), modded()
    game:run(0.5, 10)
    other.world:restore(game.world:save())
    other:run(0.2, 10)
    assert.near(61, least_x(other.world:find("dust"):emitter(1)), 1.2)
    other.world:unload_mod("ghost")
    other:run(0.1, 10)
    assert.same({}, other.world:errors())
  end)

  it("cannot be posed by a mod that has only been shown it", function()
    local game = Modded.new()
    game:write("base/flag.lua", Game.emitter("rate = 1, mesh = " .. skinning.SQUARE))
    local patch = "function(def)\ndef:emitter(1).mesh:set_bones(moved(50)) -- here\nend"
    game:on_load("m", skinning.MOVED .. 'mod:patch("base:flag", ' .. patch .. ")")
    game:load()
    game.world:spawn("base:flag")
    game:assert_off("m", "set_bones: this mesh is not the mod's")
  end)

  it("refuses a bad pose, and keeps the one that it had", function()
    local lists = skinning.square()
    lists.joints = { { 1 }, { 1 }, { 2 }, { 2 } }
    local mesh, good = mote.mesh(lists), skinning.bone(0, 5)
    mesh:set_bones { good, good, good }
    for words, bones in pairs {
      ["joints name bone 2, but the count of matrices is 1"] = { good },
      ["matrices[2] must be a list of 16 numbers"] = { good, { 1, 0, 0 } },
      ["matrices[2] has a NaN"] = { good, skinning.bone(0 / 0) },
      ["matrices[1] must have a last row of 0, 0, 0, 1"] = { { 1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }, good },
      ["matrices must be a list"] = "pose",
    } do
      assert.error_matches(function()
        mesh:set_bones(bones)
      end, words, 1, true)
    end
    particle_lists.assert_uniform(particle_lists.born(2000, { shape = mote.shape.mesh(mesh) }), function(at)
      return at.x - 5
    end)
  end)

  it("is refused where it cannot serve", function()
    local _, _, fx = test_worlds.spawn { shape = mote.shape.mesh { mesh = "body" } }
    for words, f in pairs {
      ['no shape of this effect has mesh = "bdy" (did you mean "body"?)'] = function()
        fx:bind_mesh("bdy", mote.mesh.box {})
      end,
      ["the mesh must be a mote.mesh"] = function()
        fx:bind_mesh("body", "cow.obj")
      end,
      ['write file = "cow.obj"'] = function()
        mote.shape.mesh { mesh = "cow.obj" }
      end,
      ["this mesh has no joints"] = function()
        mote.mesh.box({}):set_bones {}
      end,
      ["neither skinned nor bound"] = function()
        mote.effect { emitters = { { stateless = true, shape = mote.shape.mesh(mote.mesh(skinning.square())) } } }
      end,
    } do
      assert.error_matches(f, words, 1, true)
    end
  end)
end)
