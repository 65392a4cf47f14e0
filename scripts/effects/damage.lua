-- Damage numbers in 2D, which pop up digit by digit and drift away. Spawn it with an `amount` to show one number. For
-- many, stop one instance, and `emit` from its "hits", "criticals" or "heals" with a `position` and
-- `attributes = { amount = 42 }`, and any `color` or `size`. It shows whole numbers of up to seven digits.
local digits = require "parts.digits"
local mote = require "mote"

local SPACING, STAGGER = 0.55, 0.025 -- from one digit to the next: a share of their size, and seconds
local POP =
  mote.curve { { 0, 0.3, ease = "out" }, { 0.07, 1.55 }, { 0.17, 0.92 }, { 0.25, 1 }, { 0.85, 1 }, { 1, 0.6 } }

-- A number is an unseen particle. Its children are its sign and its digits, and they follow it.
local SPELL = { emit = "digits", count = digits.MOST + 1, follow = true, inherit = { color = true, size = 1 } }

local UP = mote.param("y_down", { from = { 0, 1, 0 }, to = { 0, -1, 0 } })

local function hide(p)
  p:kill()
end

return mote.effect {
  params = {
    amount = 1250,
    critical = 0, -- 1 makes the first number a critical hit
    y_down = 0, -- 1 for mote.camera.pixels, where it also needs a `scale` of about 100
    color = "#fff2cc",
    critical_color = "#ffd030",
    heal_color = "#90ff80",
  },
  emitters = {
    {
      name = "hits",
      plane = "xy",
      bursts = { { count = mote.param("critical", { from = 1, to = 0 }) } },
      attributes = { amount = mote.param "amount", plus = false },
      lifetime = 1.25,
      direction = UP,
      speed = mote.range(2.6, 3.4),
      spread = 0.45,
      forces = { mote.force.drag(3.5) },
      size = 0.6,
      color = mote.param("color", { at = "birth" }),
      look = hide,
      on_birth = {
        SPELL,
        { emit = "flash", inherit = { color = true, size = 3 } },
        { emit = "sparks", count = 9, inherit = { color = true } },
      },
    },
    {
      name = "criticals",
      plane = "xy",
      bursts = { { count = mote.param "critical" } },
      attributes = { amount = mote.param "amount", plus = false },
      lifetime = 1.5,
      direction = UP,
      speed = 3.4,
      spread = 0.15,
      forces = { mote.force.drag(5) },
      size = 0.9,
      color = mote.param("critical_color", { at = "birth" }),
      look = hide,
      on_birth = {
        SPELL,
        { emit = "star", follow = true, inherit = { size = 2.2 } },
        { emit = "flash", inherit = { color = true, size = 4.5 } },
        { emit = "sparks", count = 30, inherit = { color = true } },
      },
    },
    {
      name = "heals",
      plane = "xy",
      attributes = { amount = mote.param "amount", plus = true },
      lifetime = 1.5,
      direction = UP,
      speed = 1.2,
      forces = { mote.force.drag(1) },
      size = 0.55,
      color = mote.param("heal_color", { at = "birth" }),
      look = hide,
      on_birth = SPELL,
      while_alive = { emit = "twinkles", rate = 14, inherit = { color = true } },
    },
    {
      name = "flash",
      plane = "xy",
      lifetime = 0.2,
      texture = "textures/flare.png",
      angle = mote.range(-0.5, 0.5),
      size_over_life = mote.curve { { 0, 0.5 }, { 0.2, 1 }, { 1, 0 } },
      blend = "add",
      intensity = 1.5,
    },
    {
      name = "sparks",
      plane = "xy",
      lifetime = mote.range(0.25, 0.55),
      speed = mote.range(3, 10),
      spread = math.pi,
      forces = { mote.force.drag(6) },
      sprite = "disc",
      stretch = 0.05,
      size = mote.range(0.025, 0.05),
      size_over_life = mote.curve { 1, 0.8, 0 },
      intensity = 2,
    },
    {
      name = "twinkles",
      plane = "xy",
      lifetime = mote.range(0.4, 0.7),
      shape = mote.shape.box { size = { 1.3, 0.7 } },
      direction = UP,
      speed = 0.5,
      texture = "textures/flare.png",
      size = mote.range(0.3, 0.6),
      size_over_life = mote.curve { 0, 1, 0 },
      blend = "add",
      intensity = 2.5,
    },
    {
      name = "star",
      plane = "xy",
      lifetime = 1.45,
      texture = "textures/burst.png",
      size_over_life = mote.curve { { 0, 0.2, ease = "out" }, { 0.06, 1.35 }, { 0.16, 1 }, { 0.85, 1.08 }, { 1, 0 } },
      color = "#e82818",
      init = function(p, env)
        p.scale.x = 0.7 + 0.2 * digits.count(env.parent.amount)
      end,
    },
    {
      name = "digits",
      plane = "xy",
      attributes = { place = 0, middle = 0 },
      texture = "textures/digits.png",
      atlas = { columns = 4, rows = 3 },
      color_over_life = mote.gradient { { 0, "#ffffff" }, { 0.85, "#ffffff" }, { 1, "#ffffff00" } },
      init = function(p, env)
        local amount, place = env.parent.amount, p.id % (digits.MOST + 1) - 1
        local count, has_sign = digits.count(amount), env.parent.plus or amount <= -1
        if place >= count or place < 0 and not has_sign then p:kill() end
        p.frame = place >= 0 and digits.at(amount, place) or amount <= -1 and digits.MINUS or digits.PLUS
        p.place = has_sign and place + 1 or place
        p.middle = (has_sign and count or count - 1) / 2
        p.lifetime = env.parent.lifetime
      end,
      look = function(p, env)
        local wait = p.place * STAGGER
        if p.age < wait then p:kill() end
        digits.shift(p, env, (p.place - p.middle) * SPACING * POP:sample(p.age / p.lifetime) ^ 0.5)
        p.size = p.size * POP:sample((p.age - wait) / (p.lifetime - wait))
        p.color = mote.math.mix(mote.color(1, 1, 1, p.color.a), p.color, mote.math.smoothstep(0.05, 0.2, p.age - wait))
      end,
      -- Multiplying a colour by itself deepens it, so any colour gets a pale top and a rich foot.
      pixel = function(p, px)
        local deep = px.color * p.color * p.color
        local color = mote.math.mix(px.color, deep, mote.math.smoothstep(0.35, 0.75, px.uv.y))
        return mote.color(color.r, color.g, color.b, px.color.a)
      end,
    },
  },
}
