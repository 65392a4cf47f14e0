-- Makes emitters at random, from most of the schema. Seed `math.random` first.
local mote = require("mote")

local random_emitters = {}

local function between(low, high)
  return low + (high - low) * math.random()
end

local function one_of(list)
  return list[math.random(#list)]
end

local function sometimes(value)
  return math.random(3) == 1 and value or nil
end

-- A constant, a range or a choice.
local function number(low, high)
  local middle = between(low, high)
  return one_of { middle, mote.range(low, middle), mote.choice { low, middle, high } }
end

local function vector(reach)
  return { between(-reach, reach), between(-reach, reach), between(-reach, reach) }
end

local function varying_vector(reach)
  return one_of { vector(reach), mote.range(vector(reach), vector(reach)) }
end

local function color()
  return { between(0.3, 1), between(0.3, 1), between(0.3, 1), between(0.5, 1) }
end

local function curve()
  return mote.curve { between(0.5, 1.5), between(0.5, 1.5), between(0.5, 1.5) }
end

local function shape()
  return one_of {
    mote.shape.point {},
    mote.shape.sphere { radius = number(0.1, 1), surface = sometimes(true) },
    mote.shape.line { from = vector(1), to = varying_vector(1) },
    mote.shape.box { size = number(0.1, 2) },
    mote.shape.disc { radius = number(0.1, 1) },
    mote.shape.cone { radius = number(0.1, 1), height = number(0.1, 1) },
    mote.shape.torus { radius = number(0.5, 1) },
  }
end

local function force()
  local space = one_of { "world", "local" }
  return one_of {
    mote.force.gravity { acceleration = varying_vector(3), space = space },
    mote.force.drag { amount = number(0.1, 2) },
    mote.force.wind { velocity = vector(2), amount = number(0.1, 2), space = space },
    mote.force.attract { position = vector(1), strength = number(-2, 2), reach = sometimes(3) },
    mote.force.vortex { strength = number(0, 2), pull = number(0, 1), lift = sometimes(1) },
    mote.force.turbulence { strength = number(0, 2), scale = between(1, 2), space = space },
  }
end

local function collider()
  local bounce, friction = number(0.2, 0.8), number(0, 0.5)
  return one_of {
    mote.collider.plane { position = { 0, -1.2, 0 }, bounce = bounce, friction = friction, space = "local" },
    mote.collider.sphere { radius = 2.1, inside = true, bounce = bounce, space = "local" },
    mote.collider.box { size = 4.2, inside = true, stick = true, space = "local" },
  }
end

local FUNCTIONS = {
  init = function(p)
    p.velocity = p.velocity * 0.5 + mote.vec3(0, p.id % 3, 0)
  end,
  update = function(p, dt)
    p.velocity.x = p.velocity.x + math.sin(p.age * 5) * dt
  end,
  look = function(p)
    p.position.y = p.position.y + p.age
  end,
}

-- Its particles stay within about 6 m of its node.
function random_emitters.emitter()
  local emitter = {
    rate = between(10, 40),
    bursts = { { count = math.random(5, 70), time = between(0, 0.2) } },
    lifetime = number(0.3, 0.9),
    shape = shape(),
    offset = sometimes(varying_vector(0.1)),
    space = sometimes("local"),
    speed = number(0.5, 3),
    direction = sometimes("outward") or sometimes(vector(1)),
    spread = number(0, 2),
    velocity = sometimes(varying_vector(1)),
    inherit_velocity = sometimes(number(0, 0.2)),
    mass = sometimes(number(0.5, 2)),
    mass_over_life = sometimes(curve()),
    angle = sometimes(number(0, 3)),
    spin = sometimes(number(-3, 3)),
    forces = { force(), sometimes(force()) },
    colliders = { sometimes(collider()) },
    size = number(0.2, 0.6),
    aspect = sometimes(number(0.5, 2)),
    size_over_life = sometimes(curve()),
    color = one_of { color(), mote.range(color(), color()), mote.choice { color(), color() } },
    color_over_life = sometimes(mote.gradient { color(), color(), color() }),
    intensity = sometimes(number(0.5, 1.5)),
    blend = one_of { "alpha", "add", "premultiplied" },
    sort = sometimes("depth"),
    trail = sometimes { length = 0.2, points = 5 },
  }
  if not (emitter.angle or emitter.spin) then emitter.stretch = sometimes(0.1) end
  local stage = one_of { "init", "update", "look" }
  if math.random(2) == 1 then emitter[stage] = FUNCTIONS[stage] end
  return emitter
end

return random_emitters
