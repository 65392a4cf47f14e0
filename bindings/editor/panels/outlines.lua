--- The outlines of an emitter's shape, forces and colliders. A kind with no entry here is marked by a cross.
local Wire = require("bindings.editor.panels.wire")
local mote = require("mote")
local sample_value = require("bindings.editor.sample_value")
local vector = require("runtime.math.vector")

local vec3, X, Y, Z, ZERO = mote.vec3, Wire.X, Wire.Y, Wire.Z, Wire.ZERO

--- Each takes a wire, and its fields as plain numbers and vectors. Among those, `unit` is a length that shows well,
--- `is_flat` says whether the emitter is 2D, and `depth` is the second axis of flat shapes.
---@alias mote.Outliner fun(wire: mote.Wire, f: table)

local function cross(wire, f)
  for _, axis in ipairs { X, Y, Z } do
    wire:line(axis * (-0.08 * f.unit), axis * (0.08 * f.unit))
  end
end

local function box(wire, f)
  wire:box(f.size)
end

local function sphere(wire, f)
  wire:sphere(ZERO, f.radius, f.is_flat)
end

local function open_file(wire, f)
  wire:box(X * f.size.x + f.depth * (f.size.z > 0 and f.size.z or f.size.y))
end

local function pointing(name)
  return function(wire, f)
    local length = vector.length(f[name])
    if length > 0 then wire:arrow(ZERO, f[name] * (0.6 * f.unit / length)) end
  end
end

---@type table<string, mote.Outliner>
local SHAPES = { box = box, plane = open_file }

function SHAPES.line(wire, f)
  wire:line(f.from, f.to)
end

--- A round shape's arc, which is anticlockwise about +Y, or in 2D about +Z.
local function arc(wire, f, radius)
  wire:circle(ZERO, radius, X, f.is_flat and Y or -Z, f.arc)
end

--- Five ways out from the Y axis, which span a shape's arc.
local function spokes(f)
  local ways = {}
  for index = 1, 5 do
    ways[index] = vec3(math.cos(f.arc * (index - 1) / 4), 0, -math.sin(f.arc * (index - 1) / 4))
  end
  return ways
end

function SHAPES.disc(wire, f)
  arc(wire, f, f.radius)
end

function SHAPES.ring(wire, f)
  arc(wire, f, f.inner)
  arc(wire, f, f.outer)
end

function SHAPES.sphere(wire, f)
  arc(wire, f, f.radius)
  for _, out in ipairs(f.is_flat and {} or spokes(f)) do
    wire:circle(ZERO, f.radius, Y, out, math.pi)
  end
end

function SHAPES.hemisphere(wire, f)
  if f.is_flat then return wire:circle(ZERO, f.radius, X, Y, math.min(f.arc, math.pi)) end
  arc(wire, f, f.radius)
  for _, out in ipairs(spokes(f)) do
    wire:circle(ZERO, f.radius, Y, out, math.pi / 2)
  end
end

--- The wall between two circles about Y, each of which is a height and a radius.
local function wall(wire, f, low, high)
  for _, circle in ipairs { low, high } do
    wire:circle(Y * circle[1], circle[2], X, f.is_flat and ZERO or -Z, not f.is_flat and f.arc or nil)
  end
  for _, out in ipairs(f.is_flat and { X, -X } or spokes(f)) do
    wire:line(Y * low[1] + out * low[2], Y * high[1] + out * high[2])
  end
end

function SHAPES.cone(wire, f)
  wall(wire, f, { 0, 0 }, { f.height, f.radius })
end

function SHAPES.cylinder(wire, f)
  wall(wire, f, { -f.height / 2, f.radius }, { f.height / 2, f.radius })
end

function SHAPES.torus(wire, f)
  arc(wire, f, f.radius - f.thickness / 2)
  arc(wire, f, f.radius + f.thickness / 2)
  for _, out in ipairs(f.is_flat and {} or spokes(f)) do
    wire:circle(out * f.radius, f.thickness / 2, out, Y)
  end
end

---@type table<string, mote.Outliner|false>
local FORCES = {
  gravity = pointing("acceleration"),
  constant = pointing("force"),
  wind = pointing("velocity"),
  field = box,
  drag = false,
  turbulence = false,
}

function FORCES.attract(wire, f)
  cross(wire, f)
  sphere(wire, f)
  wire:sphere(ZERO, f.reach, f.is_flat)
end

function FORCES.vortex(wire, f)
  local u, v, axis = Wire.across(f.is_flat and Z or f.axis)
  wire:arrow(axis * -f.radius, axis * f.radius)
  wire:circle(ZERO, f.radius, u, v)
  wire:circle(ZERO, f.reach, u, v)
  wire:arrow(u * f.radius, (u + v * (f.strength < 0 and -0.6 or 0.6)) * f.radius)
end

---@type table<string, mote.Outliner|false>
local COLLIDERS = { sphere = sphere, box = box, depth = false }

function COLLIDERS.plane(wire, f)
  local u, v, normal = Wire.across(f.normal)
  for step = -1, 1, 0.5 do
    wire:line((u * step - v) * f.unit, (u * step + v) * f.unit)
    wire:line((v * step - u) * f.unit, (v * step + u) * f.unit)
  end
  wire:arrow(ZERO, normal * (0.3 * f.unit))
end

function COLLIDERS.capsule(wire, f)
  local u, v = Wire.across(f.to - f.from)
  wire:sphere(f.from, f.radius, f.is_flat)
  wire:sphere(f.to, f.radius, f.is_flat)
  for _, out in ipairs { u, v, -u, -v } do
    wire:line(f.from + out * f.radius, f.to + out * f.radius)
  end
end

function COLLIDERS.heightmap(wire, f)
  wire.origin = wire.origin + Y * (f.size.y / 2)
  wire:box(f.size)
end

local function rotating(x, y, z, w)
  local axis = vec3(x, y, z)
  return function(point)
    return point + vector.cross(axis, vector.cross(axis, point) + point * w) * 2
  end
end

local function trace(wire, outliners, module, emitter, effect, unit)
  if outliners[module.kind] == false then return end
  local f = { unit = unit, is_flat = emitter.plane ~= nil, depth = emitter.plane and Y or Z }
  for name, value in pairs(module.fields) do
    if type(value) == "table" and value.kind ~= "resource" then
      local numbers = sample_value.numbers(value, effect)
      f[name] = value.size == 1 and numbers[1] or value.size == 4 and numbers or vec3(table.unpack(numbers, 1, 3))
    end
  end
  wire.origin = f.position
    or outliners == COLLIDERS and ZERO
    or vec3(table.unpack(sample_value.numbers(emitter.offset, effect), 1, 3))
  wire.turn = f.rotation and rotating(table.unpack(f.rotation))
  local outliner = outliners[module.kind] or cross
  outliner(wire, f)
end

---@param emitter mote.EmitterDefinition
---@param effect mote.Effect
---@param unit number a length that shows well
---@return mote.Wire shape
---@return mote.Wire forces
---@return mote.Wire colliders
return function(emitter, effect, unit)
  local shape, forces, colliders = Wire.new(), Wire.new(), Wire.new()
  trace(shape, SHAPES, emitter.shape, emitter, effect, unit)
  for _, force in ipairs(emitter.forces) do
    trace(forces, FORCES, force, emitter, effect, unit)
  end
  for _, collider in ipairs(emitter.colliders) do
    trace(colliders, COLLIDERS, collider, emitter, effect, unit)
  end
  return shape, forces, colliders
end
