--- The transport, and a ruler to scrub, with the chosen emitter's births or the chosen nested effect's span on it.
local sample_value = require("bindings.editor.sample_value")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local widgets = require("bindings.editor.ui.widgets")

local SPEED, LENGTH = { min = 0.01, max = 4 }, { min = 0.1, max = 60 }
local RULER, LABEL_ROOM, MOST_BURSTS = 40, 56, 64

local function transport(player)
  if widgets.icon("restart", "Restart (R)") then player:restart() end
  ui.same_line()
  if widgets.icon("back", "A frame back (Left)") then player:step(-1) end
  ui.same_line()
  if widgets.icon(player.paused and "play" or "pause", "Play or pause (Space)") then player:pause(not player.paused) end
  ui.same_line()
  if widgets.icon("forward", "A frame on (Right)") then player:step(1) end
  ui.same_line()
  widgets.caption(("%.2f s"):format(player:time()), 70, theme.TEXT)
  test_hooks.note("time", player:time())
  ui.same_line()
  if widgets.toggle("Replay", player.loops, "Play again once it has finished") then player.loops = not player.loops end
  ui.same_line()
  player.speed = widgets.number("speed", player.speed, SPEED, 100, "speed %.3g") or player.speed
  ui.same_line()
  player.length = widgets.number("length", player:span(), LENGTH, 110, "length %.3g s") or player.length
end

local function births(emitter, effect, x_of, top, bottom)
  local starts, ends = sample_value.emission(emitter, effect)
  ui.box(
    x_of(starts),
    top,
    x_of(ends + sample_value.number(emitter.lifetime, effect)),
    bottom,
    theme.faded(theme.ACCENT, 0x28)
  )
  if sample_value.number(emitter.rate, effect) > 0 then
    ui.box(x_of(starts), top, x_of(ends), bottom, theme.faded(theme.ACCENT, 0x70))
  end
  for _, burst in ipairs(emitter.bursts) do
    local every = burst.every and sample_value.number(burst.every, effect)
    local times = every and (burst.times and sample_value.number(burst.times, effect) or math.huge) or 1
    for round = 0, math.min(times, MOST_BURSTS) - 1 do
      local time = starts + sample_value.number(burst.time, effect) + round * (every or 0)
      if time <= ends then ui.disc(x_of(time), (top + bottom) / 2, 4, theme.ACCENT) end
    end
  end
end

---@param editor mote.Editor
return function(editor)
  local player = editor.player
  transport(player)
  local left, top, width = ui.cursor()
  local span, inset = player:span(), 6
  local function x_of(time)
    return left + inset + math.min(time / span, 1) * (width - 2 * inset)
  end
  ui.area("ruler", width, RULER)
  test_hooks.note("ruler")
  if ui.is_active() then
    player:pause(true)
    player:seek(
      math.floor(math.max(0, math.min((ui.mouse() - left - inset) / (width - 2 * inset), 1)) * span * 60) / 60
    )
  end
  ui.box(left, top, left + width, top + RULER, theme.WELL, 3)
  local least = span * LABEL_ROOM / math.max(width, LABEL_ROOM)
  local tick = 10 ^ math.ceil(math.log(least, 10))
  tick = tick / (tick / 5 >= least and 5 or tick / 2 >= least and 2 or 1)
  for index = 0, span // tick do
    local x = x_of(index * tick)
    ui.line(x, top + 3, x, top + RULER, theme.RULE, 1)
    if x + 30 < left + width then ui.label(x + 4, top + 3, ("%g"):format(index * tick), theme.DIM) end
  end
  local emitter = editor:playing_emitter()
  if emitter then births(emitter, player:effect(), x_of, top + RULER - 16, top + RULER - 5) end
  local entry = editor.chosen_entry and editor:playing_entry(editor.chosen_entry)
  if entry and entry.active then
    local from, to = x_of(entry.delay), x_of(entry.delay + player:length_of(entry))
    ui.box(from, top + RULER - 16, to, top + RULER - 5, theme.faded(theme.WARM, 0x60))
  end
  local x = x_of(player:time())
  ui.line(x, top, x, top + RULER, theme.WARM, 2)
  ui.triangle(x - 5, top, x + 6, top, x + 0.5, top + 8, theme.WARM)
end
