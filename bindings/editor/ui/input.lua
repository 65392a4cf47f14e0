--- Hands a window's events to ImGui, which sees only how things stand at each frame. So each press and release gets a
--- frame to itself, and none is lost when frames are slow.
local ui = require("bindings.editor.ui.imgui")

local SAME_AS = { ["keypad enter"] = "return" }

---@class mote.EditorInput
---@field taken integer presses and releases, in all
---@field rest number seconds since the last event, which after a click count only once the mouse has moved
---@field private queue table[]
---@field private held table<string|integer, boolean> keys and buttons
---@field x number the mouse's place
---@field y number
local Input = {}
Input.__index = Input

---@return mote.EditorInput
function Input.new()
  return setmetatable({ queue = {}, held = {}, x = -1, y = -1, taken = 0, rest = 0 }, Input)
end

--- Takes what `window:poll` gives.
---@param kind string
---@param detail any
---@param down? boolean
function Input:add(kind, detail, down)
  if kind == "quit" then
    kind, detail = "shortcut", "ctrl+q"
  end
  self.queue[#self.queue + 1] = { kind = kind, detail = detail, down = down }
end

--- Ends the typing in a box, as Return does, and then gives a shortcut again.
---@param shortcut string
function Input:enter_before(shortcut)
  table.insert(self.queue, 1, { kind = "key", detail = "return", down = true })
  table.insert(self.queue, 2, { kind = "key", detail = "return", down = false })
  table.insert(self.queue, 3, { kind = "shortcut", detail = shortcut })
end

---@private
---@return string? shortcut
function Input:key(name, down)
  local held = self.held
  held[name] = down
  local control, shift = held["left ctrl"] or held["right ctrl"], held["left shift"] or held["right shift"]
  ui.set_key(SAME_AS[name] or name, down, control, shift)
  return down and (control and "ctrl+" or "") .. (shift and "shift+" or "") .. name or nil
end

--- Call before each frame.
---@param dt number
---@param is_number boolean whether text would go into a number, where ImGui drops a comma and makes 5 of 0,5
---@return string? shortcut such as "ctrl+s"
function Input:feed(dt, is_number)
  local wheel, has_changed, shortcut = 0, false, nil
  while self.queue[1] do
    local kind, detail, down = self.queue[1].kind, self.queue[1].detail, self.queue[1].down
    local is_press = kind == "key" or kind == "shortcut" or kind == "mouse" and detail.button ~= nil
    if is_press and has_changed then break end
    table.remove(self.queue, 1)
    has_changed, self.rest = true, is_press and -math.huge or 0
    if kind == "mouse" then
      self.x, self.y, wheel = detail.x, detail.y, wheel + detail.wheel
      if detail.button then self.held[detail.button] = detail.down end
    elseif kind == "text" then
      ui.type(is_number and detail:gsub(",", ".") or detail)
    else
      shortcut = kind == "shortcut" and detail or self:key(detail, down)
    end
    if is_press then
      self.taken = self.taken + 1
      break
    end
  end
  self.rest = self.rest + dt
  ui.set_mouse(self.x, self.y, wheel, self.held[1], self.held[2], self.held[3])
  return shortcut
end

return Input
