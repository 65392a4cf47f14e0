-- Decides whether a difference between the GPU and the Lua VM is only that between floats and doubles.
--
-- The program is run again in the VM, many times, with a random error at every point where a GPU rounds or
-- approximates. How far that moves a result is how far the GPU may be from it. A value of few bits, such as 0.75,
-- gets no error where it is only rounded, so ties and whole quotients are held to Lua's exact answer.
local mote = require("mote")

local precision = {}

-- Relative errors. A float's own is 2^-24.
local ROUNDING, APPROXIMATION = 2 ^ -21, 2 ^ -17
-- A GPU may flush anything smaller to zero.
local TINY = 1e-37
-- A result that such errors move by more than this share of its size is ill-conditioned.
local UNSTABLE = 1e-3
local MOST_RUNS = 400

local function error_of(size)
  return (math.random() * 2 - 1) * size
end

local function is_short(x)
  return string.unpack("<i8", string.pack("<d", x)) << 24 == 0
end

local function on_components(disturb)
  return function(value, ...)
    if type(value) == "number" then return disturb(value, ...) end
    local copy = value * 1
    for index = 1, #copy do
      copy[index] = disturb(copy[index], ...)
    end
    return copy
  end
end

local rounded = on_components(function(x)
  if math.abs(x) < TINY then return x * math.random(0, 1) end
  return is_short(x) and x or x + error_of(x * ROUNDING)
end)

-- The error of a sine or a logarithm does not shrink as the result nears zero.
local approximated = on_components(function(x)
  return x + error_of((math.abs(x) + 1) * APPROXIMATION)
end)

-- A driver may use either formula.
local function mix(a, b, t)
  if math.random(2) == 1 then return a + rounded(rounded(b - a) * t) end
  return rounded(a * rounded(1 - t)) + rounded(b * t)
end

local DISTURBED_MOTE = setmetatable({ math = setmetatable({ mix = mix }, { __index = mote.math }) }, { __index = mote })

-- The Lua that a marked text stands for.
function precision.plain(marked)
  return (marked:gsub("[@?]%(([%a_][%w_.]*)%)", "%1"):gsub("[@?]", ""))
end

-- Runs a marked chunk, so that its functions make random errors.
function precision.load_disturbed(marked)
  local text = marked:gsub("[@?]", { ["@"] = "rounded", ["?"] = "approximated" })
  local globals = { math = math, mote = DISTURBED_MOTE, rounded = rounded, approximated = approximated }
  return assert(load(text, "=disturbed", "t", globals))()
end

-- How the GPU's results stand to the VM's. Each is a table of numbers by name, and `disturbed()` makes another from a
-- run with errors. A name in `exact` may not differ at all.
--
-- Gives "equal"; or "dropped", if all that differs is so ill-conditioned that floats cannot settle it, as beside a
-- step of floor or a comparison; or "different" and the name of a result.
function precision.compare(expected, actual, exact, disturbed)
  local gaps, reach = {}, {}
  for name, value in pairs(expected) do
    local gap = math.abs(actual[name] - value)
    if gap ~= gap or gap > (exact[name] and 0 or math.abs(value) * ROUNDING + TINY) then gaps[name] = gap end
  end

  local verdict = "equal"
  for _ = 1, MOST_RUNS do
    if not next(gaps) then break end
    local ran, results = pcall(disturbed)
    for name, gap in pairs(ran and gaps or {}) do
      local moved = math.abs(results[name] - expected[name])
      if moved > (reach[name] or 0) then reach[name] = moved end
      local is_unstable = (reach[name] or 0) > (exact[name] and 0 or (math.abs(expected[name]) + 1) * UNSTABLE)
      local is_close = not exact[name] and gap <= (math.abs(expected[name]) + 1) * UNSTABLE
      if is_close and gap <= (reach[name] or 0) then
        gaps[name] = nil
      elseif is_unstable and not is_close then
        gaps[name], verdict = nil, "dropped"
      end
    end
  end
  if next(gaps) then return "different", (next(gaps)) end
  return verdict
end

return precision
