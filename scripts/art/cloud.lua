--- A billowing ball of vapour, lit from above, which smoke and fireballs are both pictures of.
local noise = require "noise"
local tone = require "tone"

local cells, sqrt, exp = noise.cells, math.sqrt, math.exp

---@class art.Cloud
---@field seed number picks the lumps
---@field roll number how far they have moved outwards
---@field softness number the depth over which it thickens
---@field density number how fast it then absorbs light

local STEP = 0.03

--- How far inside the surface a point is, and how deep in a crease between lumps.
---@param cloud art.Cloud
---@param x number
---@param y number
---@param z number
---@return number depth
---@return number crease
local function probe(cloud, x, y, z)
  local radius, seed, zoom = sqrt(x * x + y * y + z * z), cloud.seed, 1 - 0.25 * cloud.roll
  x, y, z = x * zoom + seed, y * zoom + seed * 1.7, z * zoom - 0.2 * cloud.roll
  local crease = 0.3 * cells(x * 1.9, y * 1.9, z * 1.9)
    + 0.15 * cells(y * 4.3, z * 4.3, x * 4.3)
    + 0.07 * cells(z * 9.7, x * 9.7, y * 9.7)
    + 0.03 * cells(x * 21, z * 21, y * 21)
  return 0.96 - radius - crease, crease
end

--- Looks through the cloud along -Z. The first two results are means over what is seen.
---@param cloud art.Cloud
---@param x number
---@param y number
---@return number light from 0 to 1
---@return number crease from 0 to about 0.4
---@return number alpha
return function(cloud, x, y)
  local reach = sqrt(math.max(0.92 - x * x - y * y, 0))
  local z, clear, light, creases = reach, 1, 0, 0
  while z > -reach and clear > 0.004 do
    local depth, crease = probe(cloud, x, y, z)
    if depth > 0 then
      local seen = clear * (1 - exp(-cloud.density * STEP * tone.step(0, cloud.softness, depth)))
      local near, far = probe(cloud, x - 0.02, y + 0.06, z + 0.03), probe(cloud, x - 0.06, y + 0.19, z + 0.09)
      local sun = tone.step(0.07, -0.07, near - depth) * 0.5 + tone.step(0.16, -0.14, far - depth) * 0.5
      light, creases, clear = light + seen * sun * (1.15 - 1.1 * crease), creases + seen * crease, clear - seen
    end
    z = z - STEP
  end
  local alpha = 1 - clear
  if alpha == 0 then return 0, 0, 0 end
  return light / alpha, creases / alpha, alpha
end
