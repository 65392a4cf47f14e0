--- How large the particles of an instance's emitter may be, with its params as they now are.
local SharedResource = require("runtime.script.loading.shared_resource")
local nested_assets = require("runtime.script.loading.nested_assets")

local sizes = {}

--- A sprite's picture is taken to fade out at this share of its size from its middle.
local SPRITE_REACH = 1 / 3

--- The greatest magnitude on any axis.
---@param value mote.Value
---@param fx mote.Instance
---@return number
function sizes.largest(value, fx)
  local numbers, most = value.numbers or {}, 0
  if value.kind == "param" then
    local live = fx:get(value.name) --[[@as any]]
    numbers = type(live) == "number" and { live } or { live[1], live[2], live[3] }
    for index, from in ipairs(value.from and value.from.numbers or {}) do
      numbers[index] = from + (value.to.numbers[index] - from) * live
    end
  elseif not value.numbers then
    for index, inner in ipairs(value.parts or value.options or { value.from, value.to }) do
      numbers[index] = sizes.largest(inner, fx)
    end
  end
  for _, number in ipairs(numbers) do
    most = math.max(most, math.abs(number))
  end
  return most
end

---@param curve? mote.Curve
---@param fx mote.Instance
local function peak(curve, fx)
  if not curve then return 1 end
  if not curve.keys then return sizes.largest(curve.offset, fx) + sizes.largest(curve.amplitude, fx) end
  local most = 0
  for _, key in ipairs(curve.keys) do
    most = math.max(most, sizes.largest(key.value, fx))
  end
  return most
end

--- What the entries that it is nested by multiply its size by.
---@param fx mote.Instance
local function nested_scale(fx)
  local link = fx._link
  if not link then return 1 end
  local part = nested_assets.part(link.owner._behaviour.asset.current, link.key or ("named " .. (fx.name or "")))
  local x, y, z = table.unpack(part and part.entry.scale or { 1, 1, 1 })
  return math.max(math.abs(x), math.abs(y), math.abs(z)) * nested_scale(link.owner)
end

--- How far a mesh reaches from its origin, along any axis.
---@param mesh mote.Resource
---@param asset mote.Asset that has loaded it
local function reach_of(mesh, asset)
  local shared, reach = SharedResource.claim(asset.world, mesh, asset.path), 0
  for _, side in ipairs { assert(shared.numbers):bounds() } do
    reach = math.max(reach, math.abs(side))
  end
  shared:release()
  return reach
end

--- How far the largest shows from its middle, in metres. It is 0 for a size in pixels.
---@param emitter mote.EmitterDefinition
---@param fx mote.Instance
---@return number
function sizes.radius(emitter, fx)
  if emitter.size_unit ~= "world" then return 0 end
  local size = sizes.largest(emitter.size, fx) * peak(emitter.size_over_life, fx)
  local scale = sizes.largest(emitter.scale, fx) * peak(emitter.scale_over_life, fx) * nested_scale(fx)
  return size * scale * (emitter.mesh and reach_of(emitter.mesh, fx._behaviour.asset) or SPRITE_REACH)
end

return sizes
