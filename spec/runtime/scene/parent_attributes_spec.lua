local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local ATTRIBUTES =
  { heat = 0, lit = false, uv = mote.vec2(0, 0), home = { 0, 0, 0 }, tint = "#000000", spare = mote.vec4(0, 0, 0, 0) }

local function number_parent(p)
  p.heat, p.lit, p.uv, p.home = p.id + 0.5, p.id % 2 == 0, mote.vec2(p.id, -1), mote.vec3(1, 2, p.id)
  p.tint, p.spare = mote.color(0.25, 0.5, 0.75, 1), mote.vec4(4, 3, 2, p.id)
end

local function copy_parent(p, env)
  local parent = env.parent
  p.heat, p.lit, p.uv, p.home, p.tint, p.spare =
    parent.heat, parent.lit, parent.uv, parent.home, parent.tint, parent.spare
end

local CHILD = { name = "child", lifetime = 10, attributes = ATTRIBUTES, init = copy_parent }

local function children_of(emitters)
  local world = test_worlds.world()
  local fx = world:spawn(mote.effect { emitters = emitters })
  test_worlds.run(world, 0.5, 30)
  assert.equal(0, world:stats().dropped)
  return fx:emitter("child"):particles()
end

describe("env.parent", function()
  it("has each type of attribute, for a child that is listed before its parent", function()
    local parent = { bursts = { { count = 150 } }, lifetime = 0.2, attributes = ATTRIBUTES, init = number_parent }
    local children = children_of { CHILD, test_worlds.with(parent, { on_death = { emit = "child", count = 3 } }) }
    assert.equal(450, #children)
    for index, p in ipairs(children) do
      local id = (index - 1) // 3
      assert.same({ id + 0.5, id % 2 == 0, id, -1 }, { p.heat, p.lit, p.uv.x, p.uv.y })
      particle_lists.assert_vector({ 1, 2, id }, p.home)
      assert.same({ 0.25, 0.5, 0.75, 1 }, { p.tint.r, p.tint.g, p.tint.b, p.tint.a })
      assert.same({ 4, 3, 2, id }, { p.spare.x, p.spare.y, p.spare.z, p.spare.w })
    end
  end)

  it("has what `update` left for p:emit, and zero where there is no such attribute or no parent", function()
    local function warm(p)
      p.heat = p.heat + 1
      if p.heat == 4 then p:emit("child") end
    end
    local children = children_of {
      { bursts = { { count = 1 } }, attributes = ATTRIBUTES, update = warm },
      { bursts = { { count = 1 } }, lifetime = 0.3, on_death = { emit = "child" } },
      test_worlds.with(CHILD, { bursts = { { time = 0.4, count = 1 } } }),
    }
    assert.same({ 4, 0, 0 }, { children[1].heat, children[2].heat, children[3].heat })
  end)

  it("refuses a name that no parent has, and one that has two types", function()
    local function read_heat(p, env)
      p.size = env.parent.heat
    end
    local child = { name = "child", init = read_heat }
    local function parent(attributes)
      return { attributes = attributes, on_death = { emit = "child" } }
    end
    for message, emitters in pairs {
      ['env.parent has no field "heat" %(did you mean "heats"%?%)'] = { child, parent { heats = 1 } },
      ['none of its parents has an attribute "heat"'] = {
        child,
        parent {},
        { attributes = { heat = 1 }, init = function() end },
      },
      ['the attribute "heat" of emitter 3 has another type'] = { child, parent { heat = 1 }, parent { heat = true } },
    } do
      assert.error_matches(function()
        mote.effect { emitters = emitters }
      end, message)
    end
  end)
end)
