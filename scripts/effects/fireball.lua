-- A fireball that gathers in a caster's hand, flies, and bursts on the ground or on any of the world's colliders. Spawn
-- it at the caster's feet, and turn it about Y to aim its +X. The game hears the event `"hit"`, whose normal is zero if
-- the ball burst in the air.
local mote = require "mote"
local cross, length = mote.math.cross, mote.math.length

local UP = mote.vec3(0, 1, 0)

-- The turn that takes +Y to a surface's normal.
local function standing_on(normal)
  local axis = cross(UP, normal)
  if length(axis) < 1e-4 then return mote.rotation({ 1, 0, 0 }, normal.y < 0 and math.pi or 0) end
  return mote.rotation(axis, math.atan(length(axis), normal.y))
end

return mote.effect {
  params = {
    velocity = { 10, 1.2, 0 }, -- m/s, in the effect's frame
    gravity = { 0, -9, 0 },
    fuse = 3, -- seconds of flight before it bursts in the air
    drop = 1.3, -- metres from the hand down to the floor. Make it large if the world's colliders are the floor
    blast = 1, -- the scale of the impact
    scorch = 6, -- seconds that the mark stays
  },
  effects = {
    { name = "cast", effect = "fireball/cast.lua", position = { 0.5, 1.3, 0 } },
    {
      name = "missile",
      effect = "fireball/missile.lua",
      delay = 0.5,
      position = { 0.5, 1.3, 0 },
      params = {
        velocity = mote.param "velocity",
        gravity = mote.param "gravity",
        fuse = mote.param "fuse",
        drop = mote.param "drop",
      },
    },
    { name = "impact", effect = "fireball/impact.lua", active = false, params = { scorch = mote.param "scorch" } },
  },
  on_event = function(fx, name, e)
    if name ~= "hit" then return end
    fx:spawn(
      "impact",
      { space = "world", position = e.position, rotation = standing_on(e.normal), scale = fx:get "blast" }
    )
  end,
}
