--- What a list of particles says about one of their numbers, or two.
local statistics = {}

---@param particles table[]
---@param name string
---@return number mean
---@return number deviation
---@return number least
---@return number most
function statistics.of(particles, name)
  local sum, squares, least, most = 0, 0, math.huge, -math.huge
  for _, particle in ipairs(particles) do
    local value = particle[name]
    sum = sum + value
    if value < least then least = value end
    if value > most then most = value end
  end
  if least == most then return least, 0, least, most end
  local mean = sum / #particles
  for _, particle in ipairs(particles) do
    squares = squares + (particle[name] - mean) ^ 2
  end
  return mean, math.sqrt(squares / #particles), least, most
end

--- The even spread that has the same mean and deviation. Where the particles' own ends are nearly that, it takes
--- those, to the digits that they are known to, since a person probably typed them.
---@param particles table[]
---@param name string
---@return mote.Interval
function statistics.interval(particles, name)
  local mean, deviation, least, most = statistics.of(particles, name)
  local half = deviation * math.sqrt(3)
  if deviation <= 1e-5 * math.abs(mean) then return { mean, mean } end
  if math.abs((least + most) / 2 - mean) > 0.04 * half or math.abs((most - least) / 2 - half) > 0.03 * half then
    least, most = mean - half, mean + half
  end
  local step = 10 ^ math.floor(math.log(half / 40, 10))
  return { (least / step + 0.5) // 1 * step, (most / step + 0.5) // 1 * step }
end

--- From -1 to 1. Both numbers must vary.
---@param particles table[]
---@param first { name: string, mean: number, deviation: number }
---@param second { name: string, mean: number, deviation: number }
---@return number
function statistics.correlation(particles, first, second)
  local sum, a, b, a_mean, b_mean = 0, first.name, second.name, first.mean, second.mean
  for index = 1, #particles do
    local particle = particles[index]
    sum = sum + (particle[a] - a_mean) * (particle[b] - b_mean)
  end
  return sum / #particles / (first.deviation * second.deviation)
end

--- The widest stretch that no particle's value lies in.
---@param particles table[]
---@param name string
---@return number width
---@return number middle
function statistics.widest_gap(particles, name)
  local values, width, middle = {}, 0, 0
  for index, particle in ipairs(particles) do
    values[index] = particle[name]
  end
  table.sort(values)
  for index = 2, #values do
    local gap = values[index] - values[index - 1]
    if gap > width then
      width, middle = gap, values[index] - gap / 2
    end
  end
  return width, middle
end

return statistics
