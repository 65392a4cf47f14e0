local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local QUARTER = mote.rotation({ 0, 0, 1 }, math.pi / 2)

local function on_node(world, node, fields)
  local fx = world:spawn(mote.effect { emitters = { fields } }, { node = node })
  return fx:emitter(1), fx
end

describe("a hierarchy", function()
  it("a parent's rotation is ignored: never", function()
    local world = test_worlds.world()
    local parent = world:node { position = { 10, 0, 0 }, rotation = QUARTER }
    local child = world:node { parent = parent, position = { 1, 0, 0 } }
    local emitter = on_node(world, child, particle_lists.burst(1, { speed = 2 }))
    world:update(0)
    particle_lists.assert_vector({ 10, 1, 0 }, child:world_position())
    particle_lists.assert_vector({ 10, 1, 0 }, emitter:particles()[1].position)
    particle_lists.assert_vector({ -2, 0, 0 }, emitter:particles()[1].velocity)
  end)

  for _, space in ipairs { "world", "local" } do
    it(
      ("a parent's rotation is ignored: nor a grandparent's, a scale or a mirror, in %s space"):format(space),
      function()
        local world = test_worlds.world()
        local top = world:node { position = { 10, 0, 0 }, rotation = QUARTER, scale = { -2, 3, 1 } }
        local middle =
          world:node { parent = top, position = { 1, 0, 0 }, rotation = mote.rotation({ 1, 0, 0 }, math.pi / 2) }
        local emitter = on_node(
          world,
          middle,
          particle_lists.burst(1, { space = space, offset = { 1, 2, 3 }, velocity = { 1, 1, 0 } })
        )
        world:update(0)
        -- (1, 2, 3) turns to (1, -3, 2), moves to (2, -3, 2), scales to (-4, -9, 2) and turns to (9, -4, 2).
        particle_lists.assert_vector({ 19, -4, 2 }, emitter:particles()[1].position)
        particle_lists.assert_vector({ 0, -2, 1 }, emitter:particles()[1].velocity)
      end
    )
  end

  it("refuses a cycle, and stays as it was", function()
    local world = test_worlds.world()
    local top = world:node { position = { 1, 0, 0 } }
    local bottom = world:node { parent = world:node { parent = top }, position = { 1, 0, 0 } }
    for _, parent in ipairs { top, bottom } do
      assert.error_matches(function()
        top:set_parent(parent)
      end, "ancestor")
    end
    top:set_position { 5, 0, 0 }
    particle_lists.assert_vector({ 6, 0, 0 }, bottom:world_position())
  end)

  it("keeps a node's offset under a new parent, and its place under none", function()
    local world = test_worlds.world()
    local node = world:node { parent = world:node { position = { 5, 0, 0 } }, position = { 1, 0, 0 } }
    local parent = world:node { position = { 0, 0, 7 }, rotation = QUARTER }
    node:set_parent(parent)
    particle_lists.assert_vector({ 0, 1, 7 }, node:world_position())
    node:set_parent(nil)
    parent:set_position { 9, 9, 9 }
    particle_lists.assert_vector({ 0, 1, 7 }, node:world_position())
  end)

  it("leaves what hung on a destroyed node as it stood: placed, turned and mirrored", function()
    local world = test_worlds.world()
    local node = world:node { position = { 4, 0, 0 }, rotation = QUARTER, scale = { 2, -2, 2 } }
    local emitter, fx = on_node(world, node, { rate = 10, offset = { 1, 2, 3 }, inherit_velocity = 1 })
    world:update(0.2)
    node:destroy()
    world:update(0.2)
    assert.equal(4, emitter:count())
    particle_lists.assert_vector({ 4, 0, 0 }, fx:position())
    for _, p in ipairs(emitter:particles()) do
      particle_lists.assert_vector({ 8, 2, 6 }, p.position)
    end
  end)

  it("lets one emitter follow a node of its own, and then its instance again", function()
    local world = test_worlds.world()
    local fields = { rate = 10, lifetime = 9, inherit_velocity = 1 }
    local fx = world:spawn(mote.effect { emitters = { fields, fields } }, { position = { 1, 0, 0 } })
    world:update(0.1)
    fx:emitter(2):attach(world:node { position = { 0, 5, 0 } })
    world:update(0.1)
    fx:emitter(2):attach(nil)
    world:update(0.1)
    for k, place in ipairs { { 1, 0, 0 }, { 0, 5, 0 }, { 1, 0, 0 } } do
      particle_lists.assert_vector({ 1, 0, 0 }, fx:emitter(1):particles()[k].position)
      particle_lists.assert_vector(place, fx:emitter(2):particles()[k].position)
    end
  end)

  it("leaves the born behind in world space, and carries them in local space", function()
    local world = test_worlds.world()
    local fields = particle_lists.burst(1, { velocity = { 1, 0, 0 } })
    local fx = world:spawn(mote.effect { emitters = { fields, test_worlds.with(fields, { space = "local" }) } })
    test_worlds.run(world, 0.5)
    fx:set_position { 0, 0, 3 }
    fx:set_rotation(QUARTER)
    fx:set_scale(2)
    test_worlds.run(world, 0.5)
    particle_lists.assert_vector({ 1, 0, 0 }, fx:emitter(1):particles()[1].position)
    particle_lists.assert_vector({ 0, 2, 3 }, fx:emitter(2):particles()[1].position)
  end)
end)

describe("births within a frame", function()
  it("lie along the emitter's path, in one step or several", function()
    for _, fields in ipairs { {}, { capacity = 1000 } } do
      local world, emitter, fx =
        test_worlds.spawn(test_worlds.with({ rate = 1000 }, fields), { position = { 0, 0, 0 } })
      fx:set_position { 400, 0, 0 }
      world:update(0.2)
      assert.equal(200, emitter:count())
      for k, p in ipairs(emitter:particles()) do
        particle_lists.assert_vector({ 2 * k, 0, 0 }, p.position, 1e-3)
      end
    end
  end)

  it("lie along the whole path in a long advance", function()
    local world, emitter, fx = test_worlds.spawn({ rate = 10, lifetime = 9 }, { position = { 0, 0, 0 } })
    fx:set_position { 20, 0, 0 }
    world:advance(2)
    assert.equal(20, emitter:count())
    for k, p in ipairs(emitter:particles()) do
      particle_lists.assert_vector({ k, 0, 0 }, p.position)
    end
  end)

  it("put a burst where the emitter was at its time", function()
    local world, emitter, fx = test_worlds.spawn(
      { bursts = { { time = 0.05, count = 1 } } },
      { position = { 0, 0, 0 } }
    )
    fx:set_position { 8, 0, 0 }
    world:update(0.2)
    particle_lists.assert_vector({ 2, 0, 0 }, emitter:particles()[1].position)
  end)

  for name, arm in pairs { ["a child node"] = { { 2, 0, 0 } }, ["an offset"] = { nil, { 2, 0, 0 } } } do
    it(("follow the arc of %s as its parent turns"):format(name), function()
      local world = test_worlds.world()
      local hub = world:node {}
      local emitter = on_node(world, world:node { parent = hub, position = arm[1] }, { rate = 1000, offset = arm[2] })
      world:update(0)
      hub:set_rotation(mote.rotation({ 0, 0, 1 }, 3))
      world:update(0.1)
      assert.equal(100, emitter:count())
      for k, p in ipairs(emitter:particles()) do
        particle_lists.assert_vector({ 2 * math.cos(0.03 * k), 2 * math.sin(0.03 * k), 0 }, p.position, 1e-3)
      end
    end)
  end
end)

describe("a streak from the origin: never", function()
  local TRAIL = { rate = 600, rate_per_meter = 1, lifetime = 9, inherit_velocity = 1 }

  -- Each takes an instance on a child of a node at x = 100 to x = -100.
  for name, jump in pairs {
    ["a teleport of its node"] = function(s)
      s.node:teleport { -200, 0, 0 }
    end,
    ["a teleport of an ancestor"] = function(s)
      s.top:teleport { -100, 0, 0 }
    end,
    ["a teleport of the instance"] = function(s)
      s.fx:teleport { -200, 0, 0 }
    end,
    ["a move and then a teleport"] = function(s)
      s.top:set_position { 50, 0, 0 }
      s.top:teleport { -100, 0, 0 }
    end,
    ["a teleport and then a move to the same place"] = function(s)
      s.top:teleport { -100, 0, 0 }
      s.top:set_position { -100, 0, 0 }
    end,
    attach = function(s)
      s.fx:attach(s.far)
    end,
    ["an emitter's attach"] = function(s)
      s.fx:emitter(1):attach(s.far)
    end,
    set_parent = function(s)
      s.node:set_parent(s.far)
    end,
  } do
    it("after " .. name, function()
      local world = test_worlds.world()
      local top = world:node { position = { 100, 0, 0 } }
      local node, far = world:node { parent = top }, world:node { position = { -100, 0, 0 } }
      local emitter, fx = on_node(world, node, TRAIL)
      test_worlds.run(world, 0.1)
      jump { top = top, node = node, far = far, fx = fx }
      test_worlds.run(world, 0.1)
      assert.equal(120, emitter:count())
      for k, p in ipairs(emitter:particles()) do
        particle_lists.assert_vector({ k <= 60 and 100 or -100, 0, 0 }, p.position)
        particle_lists.assert_vector({ 0, 0, 0 }, p.velocity)
      end
    end)
  end

  it("after a move and a restart", function()
    local world, emitter, fx = test_worlds.spawn(TRAIL)
    world:update(0.1)
    fx:set_position { 100, 0, 0 }
    fx:restart()
    world:update(0.1)
    particle_lists.assert_all(emitter:particles(), function(at, p)
      return at.x == 100 and p.velocity.x == 0
    end)
  end)

  it("after a first placement, or a spawn on a node that has just moved", function()
    local world = test_worlds.world()
    local node = world:node {}
    world:update(0.1)
    node:set_position { 100, 0, 0 }
    local carried = on_node(world, node, TRAIL)
    local placed, fx = on_node(world, nil, TRAIL)
    fx:set_position { 100, 0, 0 }
    world:update(0.1)
    for _, emitter in ipairs { carried, placed } do
      particle_lists.assert_all(emitter:particles(), function(at, p)
        return at.x == 100 and p.velocity.x == 0
      end)
    end
  end)
end)

describe("inherited velocity is wrong: never", function()
  for _, hertz in ipairs { 30, 144 } do
    it(("at %d Hz, for rates, distances, bursts and emits"):format(hertz), function()
      local world = test_worlds.world()
      local node = world:node { position = { 0, 0, 0 }, rotation = QUARTER, scale = 3 }
      local fields = { rate = 100, rate_per_meter = 4, bursts = { { count = 1, every = 0.25 } } }
      local emitter = on_node(world, node, test_worlds.with(fields, { lifetime = 9, inherit_velocity = 1 }))
      test_worlds.run(world, 1, hertz, function(time)
        emitter:emit(1)
        node:set_position { 5 * time, 0, 0 }
      end)
      assert.equal(125 + hertz, emitter:count())
      for _, p in ipairs(emitter:particles()) do
        particle_lists.assert_vector({ 5, 0, 0 }, p.velocity)
        particle_lists.assert_vector({ 5, 0, 0 }, p.position)
      end
    end)
  end

  it("for a share of it, or after the node has stopped", function()
    local world, emitter, fx = test_worlds.spawn({ rate = 10, inherit_velocity = 0.5 }, { position = { 0, 0, 0 } })
    fx:set_position { 0, 0, 1 }
    test_worlds.run(world, 0.2, 10)
    particle_lists.assert_vector({ 0, 0, 5 }, emitter:particles()[1].velocity)
    particle_lists.assert_vector({ 0, 0, 0 }, emitter:particles()[2].velocity)
  end)

  it("in an update that max_dt cuts short", function()
    local world, emitter, fx = test_worlds.spawn { rate = 10, inherit_velocity = 1 }
    world:update(0)
    fx:set_position { 10, 0, 0 }
    world:update(2)
    particle_lists.assert_vector({ 5, 0, 0 }, emitter:particles()[1].velocity)
  end)

  it("on the rim of a wheel", function()
    local world = test_worlds.world()
    local hub = world:node {}
    local emitter = on_node(
      world,
      world:node { parent = hub, position = { 2, 0, 0 } },
      { rate = 97, lifetime = 9, inherit_velocity = 1 }
    )
    world:update(0)
    test_worlds.run(world, 1, 30, function(time)
      hub:set_rotation(mote.rotation({ 0, 0, 1 }, 10 * time))
    end)
    assert.equal(97, emitter:count())
    for k, p in ipairs(emitter:particles()) do
      particle_lists.assert_vector(
        { -20 * math.sin(10 * k / 97), 20 * math.cos(10 * k / 97), 0 },
        p.velocity,
        20 * 0.03
      )
    end
  end)
end)

describe("a long chain of nodes", function()
  local LINKS, LENGTH = 40, 0.1

  -- The end of a chain whose every link is turned by `angle`.
  local function end_of(angle)
    local x, y = 0, 0
    for link = 0, LINKS - 1 do
      x, y = x + LENGTH * math.cos(link * angle), y + LENGTH * math.sin(link * angle)
    end
    return { x, y, 0 }
  end

  local function chain(world)
    local links = {}
    for index = 1, LINKS do
      links[index] = world:node { parent = links[index - 1], position = { LENGTH, 0, 0 } }
    end
    return links
  end

  it("gives births along the path of its end as it curls", function()
    local world = test_worlds.world()
    local links = chain(world)
    local emitter = on_node(world, links[LINKS], { rate = 97, lifetime = 9 })
    world:update(0)
    test_worlds.run(world, 1, 10, function(time)
      for _, link in ipairs(links) do
        link:set_rotation(mote.rotation({ 0, 0, 1 }, 0.12 * time))
      end
    end)
    assert.equal(97, emitter:count())
    for k, p in ipairs(emitter:particles()) do
      particle_lists.assert_vector(end_of(0.12 * k / 97), p.position, 2e-3)
    end
  end)

  it("gives births along a straight path as its top moves", function()
    local world = test_worlds.world()
    local links = chain(world)
    local emitter = on_node(world, links[LINKS], { rate = 40, lifetime = 9 })
    world:update(0)
    links[1]:set_position { LENGTH, 5, 0 }
    world:update(0.25)
    assert.equal(10, emitter:count())
    for k, p in ipairs(emitter:particles()) do
      particle_lists.assert_vector({ LINKS * LENGTH, k / 2, 0 }, p.position)
    end
  end)
end)
