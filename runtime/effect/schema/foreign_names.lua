--- Advice for a field that mote lacks, but that a user of Godot, Unity, LÖVE or Particle Designer would write.
local foreign_names = {}

--- Each row is what to write, and then the names that ask for it, in lower case and with no underscores.
local EMITTER_ROWS = {
  {
    "forces = { mote.force.gravity { 0, -9.8, 0 } }",
    "gravity gravitymodifier gravityscale acceleration accel linearacceleration",
  },
  { "forces = { mote.force.constant { 1, 0, 0 } }", "forceoverlifetime constantforce" },
  { "forces = { mote.force.drag { amount = 1 } }", "drag damping lineardamping limitvelocityoverlifetime" },
  { "speed_over_life = mote.curve { 1, 0 }", "speedmodifier speedoverlifetime" },
  { "forces = { mote.force.wind { velocity = { 1, 0, 0 } } }", "wind" },
  { "forces = { mote.force.turbulence { strength = 1 } }", "turbulence turbulenceenabled noise" },
  { "forces = { mote.force.attract { strength = 1 } }", "attract attractor radialaccel radialacceleration" },
  { "forces = { mote.force.vortex { strength = 1 } }", "vortex orbitvelocity tangentialaccel tangentialacceleration" },
  {
    "colliders = { mote.collider.plane { bounce = 0.5, friction = 0.1 } }",
    "bounce friction collision collisionmode collisionbounce collisionfriction",
  },
  { "rate = 100", "emissionrate rateovertime emission spawnrate" },
  { "rate_per_meter = 10", "rateoverdistance" },
  { "rate = 100, or bursts = { { count = 100 } }", "amount count particles" },
  { "bursts = { { count = 100 } }", "oneshot explosiveness" },
  { "capacity = 100", "maxparticles buffersize" },
  { "active = false", "emitting enabled playonawake" },
  { "duration = 1", "emitterlifetime" },
  { "prewarm = 1", "preprocess" },
  { "lifetime = 1", "life lifespan particlelifetime particlelifespan ttl" },
  { "speed = 1", "initialvelocity" },
  { "offset = { 0, 1, 0 }", "position sourceposition" },
  { "shape = mote.shape.sphere { radius = 1 }", "emissionshape emissionsphereradius" },
  { "shape = mote.shape.box { size = { 1, 1, 1 } }", "emissionarea areaspread emissionboxextents emissionrectextents" },
  { 'space = "local"', "localcoords simulationspace" },
  { "angle = math.rad(45)", "rotation" },
  { "spin = math.rad(90)", "angularvelocity rotationspeed rotationoverlifetime" },
  { 'align = "velocity"', "relativerotation aligntodirection" },
  { "size = 0.1", "scale scaleamount width particlesize" },
  { "size_over_life = mote.curve { 1, 0 }", "sizes endsize finishsize scalecurve scaleamountcurve sizeoverlifetime" },
  { 'color = "#ff8000"', "tint modulate" },
  { 'color = "#ffffff80", whose last two digits are alpha', "alpha opacity" },
  {
    'color_over_life = mote.gradient { "#ffffff", "#ffffff00" }',
    "colors endcolor finishcolor gradient coloroverlifetime alphacurve fade fadeout",
  },
  { 'texture = "spark.png"', "image material" },
  { "pixel = function(p, px, env) ... end", "shader fragment" },
  { "uv_scroll = { 0, 1 }", "scroll panner uvspeed uvoffset" },
  { "uv_scale = { 2, 2 }", "tiling uvtiling" },
  { 'erode = { texture = "noise.png" }', "dissolve erosion" },
  { 'blend = "distort"', "distort refraction haze" },
  { "two_sided = true", "doublesided cull cullmode" },
  { "depth_test = false", "nodepthtest ztest" },
  { 'blend = "add"', "blendmode additive" },
  { "atlas = { columns = 4, rows = 4 }, flipbook = { fps = 24 }", "quads hframes vframes texturesheetanimation" },
  { 'sort = "depth"', "draworder sortmode" },
  { 'on_death = { emit = "sparks" }', "subemitter subemitters" },
}

---@type table<string, string>
local FOR_EMITTER = {}
for _, row in ipairs(EMITTER_ROWS) do
  for name in row[2]:gmatch("%S+") do
    FOR_EMITTER[name] = row[1]
  end
end

--- How other tools mark the ends or the width of a random value.
local RANDOM_FORMS = {
  "^min(.+)",
  "^max(.+)",
  "(.+)min$",
  "(.+)max$",
  "(.+)variance$",
  "(.+)variation$",
  "(.+)random$",
  "(.+)randomness$",
}

---@param word string
---@param fields table<string, mote.Type>
---@return string?
local function for_random_value(word, fields)
  for _, form in ipairs(RANDOM_FORMS) do
    local stem = word:match(form) or ""
    local name = fields[stem] and stem or (FOR_EMITTER[stem] or ""):match("^[%l_]+")
    local varies = fields[name] and fields[name].varies
    if varies == "particle" or varies == "schedule" then return name .. " = mote.range(least, most)" end
    if FOR_EMITTER[stem] then return FOR_EMITTER[stem] end
  end
end

--- What to write in place of a name that an emitter does not have.
---@param name string
---@param fields table<string, mote.Type> an emitter's
---@return string?
function foreign_names.in_emitter(name, fields)
  local word = name:sub(1, 64):lower():gsub("_", "")
  local stem = word:match("^start(.+)") or word
  if FOR_EMITTER[stem] then return FOR_EMITTER[stem] end
  if stem ~= word and fields[stem] then return stem .. " = ..." end
  return for_random_value(stem, fields)
end

--- The same for an effect, which some tools do not tell apart from its one emitter.
---@param name string
---@param fields table<string, mote.Type> an emitter's
---@return string?
function foreign_names.in_effect(name, fields)
  local advice = fields[name] and name .. " = ..." or foreign_names.in_emitter(name, fields)
  return advice and ("%s, within emitters = { { ... } }"):format(advice)
end

return foreign_names
