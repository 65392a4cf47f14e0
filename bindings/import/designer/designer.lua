--- One emitter of Particle Designer's model, which a .pex and a .plist both hold.
local Refusal = require("bindings.import.errors")
local errors = require("runtime.base.errors")
local literal = require("bindings.import.literal")
local write_look = require("bindings.import.designer.look")
local write_motion = require("bindings.import.designer.motion")

local FRAME_SECONDS, STARLING_LEAST_LIFE, MOST_KEYS_NAMED = 1 / 60, 0.01, 20

--- These say how an editor showed it, or what it was called there.
local IDLE_KEYS = { "configName", "yCoordFlipped" }

---@class mote.Design
---@field settings mote.Settings
---@field is_starling boolean or else cocos2d-x plays it
---@field up 1|-1 the sign of the output's Y at the top of the screen
---@field read_beside fun(name: string): string? the bytes of a file in the same folder
---@field script mote.Script

---@param design mote.Design
---@param emitter mote.ScriptEmitter
local function write_births(design, emitter)
  local settings = design.settings
  if not settings:text("maxParticles") then Refusal.raise("it has no maxParticles, so it is not a particle emitter") end
  local most, line = settings:number("maxParticles")
  if most < 1 then Refusal.raise_at(line, "maxParticles needs to be 1 or more, not %s", literal.number(most)) end
  most = most // 1

  local life = settings:interval("particleLifespan")
  local mean = (life[1] + life[2]) / 2
  if design.is_starling and mean < STARLING_LEAST_LIFE then
    life, mean = { life[1] - mean + STARLING_LEAST_LIFE, life[2] - mean + STARLING_LEAST_LIFE }, STARLING_LEAST_LIFE
  end
  -- A particle that draws a life of 0 or less is never seen, so it need not be born.
  local seen = life[2] <= 0 and 0 or life[1] >= 0 and 1 or life[2] / (life[2] - life[1])
  if seen == 0 then design.script:lose("Its particles have no lifespan, so none is ever seen.") end
  local rate = (design.is_starling and math.max(most - 1, 1) or most) / (mean > 1e-4 and mean or FRAME_SECONDS)
  emitter:set("rate", literal.number(rate * seen))
  emitter:set("capacity", literal.number(most))
  local duration = settings:number("duration", -1)
  -- The players emit for one frame before they look at the time, and the last birth must fall within it.
  if duration >= 0 then emitter:set("duration", literal.number(math.max(duration, FRAME_SECONDS * 1.01))) end
  emitter:set("lifetime", literal.range { math.max(life[1], 0), math.max(life[2], 0) })
end

---@param design mote.Design
local function list_the_rest(design)
  local settings, script = design.settings, design.script
  local x, y = tonumber(settings:text("sourcePositionx") or 0), tonumber(settings:text("sourcePositiony") or 0)
  if not design.is_starling and x and y and (x ~= 0 or y ~= 0) then
    script:lose("sourcePosition, { %g, %g }: the effect is at the origin, so give `spawn` a position.", x, y)
  end
  for _, name in ipairs(IDLE_KEYS) do
    settings:text(name)
  end
  local unread = settings:unread()
  for index = 1, math.min(#unread, MOST_KEYS_NAMED) do
    script:lose("The key %s, which mote does not know.", errors.show(unread[index]))
  end
  if #unread > MOST_KEYS_NAMED then script:lose("%d more unknown keys.", #unread - MOST_KEYS_NAMED) end
end

---@param design mote.Design
return function(design)
  table.insert(
    design.script.about,
    design.up == 1 and "A unit is a pixel, and Y is up. For `mote.camera.pixels` or LÖVE, import it with --y-down."
      or "A unit is a pixel, and Y is down, as for `mote.camera.pixels` and LÖVE."
  )
  local emitter = design.script:emitter("particles")
  emitter:set("plane", '"xy"')
  write_births(design, emitter)
  write_motion(design, emitter)
  write_look(design, emitter)
  list_the_rest(design)
end
