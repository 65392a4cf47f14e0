--- The text over the picture: statistics at the top, and errors below them.
local overlay = {}

local MARGIN, MAX_LINES = 8, 24
local QUIET_INK, QUIET_PAPER = { 0.75, 0.78, 0.82, 1 }, { 0, 0, 0, 0.45 }
local ERROR_INK, ERROR_PAPER = { 1, 1, 1, 1 }, { 0.6, 0.06, 0.08, 0.92 }

--- The font has printable ASCII alone.
local function printable(text)
  return (text:gsub("\t", "  "):gsub("[\192-\255][\128-\191]*", "?"):gsub("[^ -~\n]", "?"))
end

--- Breaks at spaces where it can.
local function wrap(window, text, width, lines)
  for paragraph in printable(text):gmatch("[^\n]+") do
    while paragraph ~= "" and #lines < MAX_LINES do
      local fits = 1
      while fits < #paragraph and window:text_width(paragraph:sub(1, fits + 1)) <= width do
        fits = fits + 1
      end
      local line = fits < #paragraph and paragraph:sub(1, fits):match("^.+ ") or paragraph:sub(1, fits)
      lines[#lines + 1], paragraph = line, paragraph:sub(#line + 1)
    end
  end
end

local function grouped(count)
  return (("%.0f"):format(count):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param window mote.Window
---@param stats table from the world
---@param fps number
function overlay.statistics(window, stats, fps)
  local text = ("%s particles   %.0f fps   GPU %.2f ms   %.1f MB"):format(
    grouped(stats.particles),
    fps,
    stats.gpu_ms,
    stats.gpu_bytes / 1e6
  )
  if stats.dropped > 0 then text = ("%s   %s dropped"):format(text, grouped(stats.dropped)) end
  window:label(text, MARGIN, MARGIN, QUIET_INK, QUIET_PAPER)
end

---@param window mote.Window
---@param errors mote.Error[]
function overlay.errors(window, errors)
  local lines, y = {}, 5 * MARGIN
  for _, failure in ipairs(errors) do
    wrap(window, tostring(failure), window:size() - 2 * MARGIN, lines)
  end
  for _, line in ipairs(lines) do
    y = window:label(line, MARGIN, y, ERROR_INK, ERROR_PAPER)
  end
end

return overlay
