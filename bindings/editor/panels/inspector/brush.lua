--- Paints a vector field, on a slice that shows its vectors as arrows.
local rows = require("bindings.editor.panels.inspector.rows")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local widgets = require("bindings.editor.ui.widgets")

--- The axes that run right, up and into the picture. Seen from above, Z runs down.
local SIDES = { Front = { 1, 2, 3, up = 1 }, Top = { 1, 3, 2, up = -1 }, Side = { 3, 2, 1, up = 1 } }
local SIDE_NAMES, TOOL_NAMES = { "Front", "Top", "Side" }, { "Comb", "Swirl", "Attract", "Repel", "Erase" }
local RADIUS, STRENGTH = { min = 0.03, max = 0.6 }, { min = 0, max = 10 }
local FLOW, LARGEST_SIDE = 0.35, 300

--- Each gives a direction, from the way to the cell and the way that the mouse moves.
local TOOLS = {
  Comb = function(_, _, dx, dy)
    return dx, dy
  end,
  Swirl = function(x, y)
    return -y, x
  end,
  Attract = function(x, y)
    return -x, -y
  end,
  Repel = function(x, y)
    return x, y
  end,
  Erase = function()
    return 0, 0
  end,
}

local brush = { side = "Front", tool = "Comb", radius = 0.15, strength = 1, layer = 0, has_dabbed = false }

local function show_settings(slot, painted_field)
  local _, _, width = rows.below(slot)
  local third = (width - 2 * theme.GAP) / 3
  brush.tool = widgets.combo(slot.id .. " tool", brush.tool, TOOL_NAMES, third) or brush.tool
  ui.same_line()
  brush.radius = widgets.number(slot.id .. " radius", brush.radius, RADIUS, third, "radius %.2f") or brush.radius
  ui.same_line()
  brush.strength = widgets.number(slot.id .. " push", brush.strength, STRENGTH, third, "push %.2f") or brush.strength
  rows.below(slot)
  brush.side = widgets.combo(slot.id .. " side", brush.side, SIDE_NAMES, third) or brush.side
  ui.same_line()
  local layers = { min = 0, max = painted_field.size[SIDES[brush.side][3]], kind = "integer" }
  local format = brush.layer == 0 and "through all layers" or "layer %.0f"
  local layer = widgets.number(slot.id .. " layer", brush.layer, layers, 2 * third + theme.GAP, format)
  brush.layer = math.min(layer or brush.layer, layers.max)
end

--- Places run from 0 to 1 along the field's own axes.
local function dab(painted_field, axes, u, v, du, dv)
  local across, tall, deep = painted_field.size[axes[1]], painted_field.size[axes[2]], painted_field.size[axes[3]]
  for i = 0, across - 1 do
    for j = 0, tall - 1 do
      local x, y = (i + 0.5) / across - u, (j + 0.5) / tall - v
      local weight = 1 - (x * x + y * y) / brush.radius ^ 2
      if weight > 0 then
        local a, b = TOOLS[brush.tool](x, y, du, dv)
        local scale = brush.strength / math.max(math.sqrt(a * a + b * b), 1e-9)
        local wanted = { [axes[1]] = a * scale, [axes[2]] = b * scale, [axes[3]] = 0 }
        for k = math.max(brush.layer - 1, 0), (brush.layer > 0 and brush.layer or deep) - 1 do
          painted_field:mix(painted_field:cell(axes, i, j, k), wanted, weight * FLOW)
        end
      end
    end
  end
end

local function draw_arrows(painted_field, axes, left, top, side)
  local across, tall, cells = painted_field.size[axes[1]], painted_field.size[axes[2]], painted_field.cells
  local layer = brush.layer > 0 and brush.layer - 1 or painted_field.size[axes[3]] // 2
  local reach = side / math.max(across, tall) * 0.9
  for i = 0, across - 1 do
    for j = 0, tall - 1 do
      local at = 3 * painted_field:cell(axes, i, j, layer)
      local a, b = cells[at + axes[1]], -cells[at + axes[2]] * axes.up
      local x, y = left + (i + 0.5) / across * side, top + (0.5 - ((j + 0.5) / tall - 0.5) * axes.up) * side
      local length = math.sqrt(a * a + b * b)
      if length < 0.01 then
        ui.box(x - 1, y - 1, x + 1, y + 1, theme.HOVERED)
      else
        local scale = reach / (length + 0.4) / 2
        local color = theme.packed { 0.62 + 0.38 * a / length, 0.68 - 0.3 * b / length, 0.9, 1 }
        ui.line(x - a * scale, y - b * scale, x + a * scale, y + b * scale, color, 1)
        widgets.pointer(x + a * scale, y + b * scale, a / length * 2.2, b / length * 2.2, color)
      end
    end
  end
end

---@param slot mote.Slot
---@param path string as the effect writes it
return function(slot, path)
  local open_fields = slot.editor.open_fields
  local open_file = open_fields:open(path)
  if not open_file.painted_field then return ui.text(open_file.reason, select(3, rows.below(slot))) end
  show_settings(slot, open_file.painted_field)
  local axes, left, top, width = SIDES[brush.side], rows.below(slot)
  local side = math.min(width, LARGEST_SIDE)
  local is_visible = ui.is_visible(side, side)
  ui.area(slot.id .. " canvas", side, side)
  test_hooks.note(slot.id .. " canvas")
  local x, y, dx, dy = ui.mouse()
  if ui.was_activated() then brush.has_dabbed = false end
  if ui.is_active() and (brush.tool ~= "Comb" or not ui.was_activated() and (dx ~= 0 or dy ~= 0)) then
    dab(open_file.painted_field, axes, (x - left) / side, 0.5 - ((y - top) / side - 0.5) * axes.up, dx, -dy * axes.up)
    open_fields:painted(open_file, not brush.has_dabbed)
    brush.has_dabbed = true
  end
  if not is_visible then return end
  ui.box(left, top, left + side, top + side, theme.WELL, 3)
  draw_arrows(open_file.painted_field, axes, left, top, side)
  if ui.is_hovered() then ui.circle(x, y, brush.radius * side, theme.WARM) end
end
