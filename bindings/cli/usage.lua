--- Reads a command's words by its description, and writes its help from the same.
local errors = require("runtime.base.errors")

---@class mote.Option
---@field flag string
---@field short? string
---@field value? string the name of its value; a switch has none
---@field read? fun(text: string): any, string? gives nil and what it wants instead
---@field default? string
---@field many? boolean it may be given again, and the call has a list
---@field help string

---@class mote.Command
---@field summary string
---@field operands string as the help shows them
---@field least integer operands
---@field most number
---@field verbatim? boolean whether all after its first operand is passed on unread
---@field options mote.Option[]
---@field notes? string that end its help
---@field run fun(call: table, host: mote.Host): integer the call has the operands as a list, and options by name

local Usage = {}
function Usage.__tostring(self)
  return "mote: " .. self.message .. "\nTry `mote --help`."
end

--- Raises an error that ends the program with status 2.
---@param format string
---@return any never
function Usage.refuse(format, ...)
  error(setmetatable({ message = format:format(...) }, Usage))
end

---@param least integer
---@return fun(text: string): integer?, string
function Usage.integer(least)
  return function(text)
    local number = math.tointeger(tonumber(text))
    return number and number >= least and number or nil,
      least == math.mininteger and "a whole number" or ("a whole number, %d or more"):format(least)
  end
end

---@param least number
---@param most number
---@return fun(text: string): number?, string
function Usage.number(least, most)
  return function(text)
    local number = tonumber(text)
    return number and number >= least and number <= most and number or nil,
      ("a number from %.7g to %.7g"):format(least, most)
  end
end

---@param names string[]
---@return fun(text: string): string?, string?
function Usage.one_of(names)
  return function(text)
    for _, name in ipairs(names) do
      if name == text then return name end
    end
    return nil, "one of " .. table.concat(names, ", ")
  end
end

local function read_size(text)
  local width, height = text:match("^(%d%d?%d?%d?%d?)[xX](%d%d?%d?%d?%d?)$")
  width, height = tonumber(width) or 0, tonumber(height) or 0
  local fits = math.min(width, height) >= 1 and math.max(width, height) <= 16384
  return fits and { width = width, height = height } or nil, "WIDTHxHEIGHT, each from 1 to 16384"
end

---@type mote.Option
Usage.SIZE =
  { flag = "--size", value = "WxH", read = read_size, default = "1280x720", help = "the picture's size in pixels" }

---@type mote.Option
Usage.SEED =
  { flag = "--seed", value = "N", read = Usage.integer(math.mininteger), default = "0", help = "the world's seed" }

local function set(call, option, text)
  local value, wanted = text, nil
  if option.read then
    value, wanted = option.read(text)
  end
  if value == nil then Usage.refuse("%s needs %s, not %s", option.flag, wanted, errors.show(text)) end
  local key = option.flag:sub(3):gsub("-", "_")
  call[key] = option.many and (call[key] or {}) or value
  if option.many then table.insert(call[key], value) end
end

--- Reads the option at `words[index]`, and gives the index of its last word.
local function read_option(call, known, words, index)
  local flag, attached = words[index]:match("^([^=]+)=(.*)$")
  flag = flag or words[index]
  local option = known[flag] or Usage.refuse("there is no option %s%s", errors.show(flag), errors.suggest(flag, known))
  if not option.value and attached then Usage.refuse("%s takes no value", flag) end
  if not option.value or attached then
    set(call, option, attached or true)
    return index
  end
  set(call, option, words[index + 1] or Usage.refuse("%s needs a value: %s %s", flag, flag, option.value))
  return index + 1
end

---@param name string
---@param command mote.Command
---@param words string[]
---@return table? call nil if help was asked for
function Usage.parse(name, command, words)
  local call, known, index, only_operands = {}, {}, 1, false
  for _, option in ipairs(command.options) do
    known[option.flag], known[option.short or option.flag] = option, option
    if option.default then set(call, option, option.default) end
  end
  while words[index] do
    local word = words[index]
    if only_operands or not word:find("^%-.") then
      call[#call + 1], only_operands = word, only_operands or command.verbatim or false
    elseif word == "--help" or word == "-h" then
      return nil
    elseif word == "--" then
      only_operands = true
    else
      index = read_option(call, known, words, index)
    end
    index = index + 1
  end
  if #call < command.least or #call > command.most then Usage.refuse("usage: mote %s %s", name, command.operands) end
  return call
end

---@param name string
---@param command mote.Command
---@return string
function Usage.help(name, command)
  local lines =
    { ("usage: mote %s %s"):format(name, command.operands), "", command.summary:gsub("^.", string.upper) .. ".", "" }
  for _, option in ipairs(command.options) do
    local flags = (option.short and option.short .. ", " or "")
      .. option.flag
      .. (option.value and " " .. option.value or "")
    lines[#lines + 1] = ("  %-20s %s%s"):format(
      flags,
      option.help,
      option.default and " (" .. option.default .. ")" or ""
    )
  end
  return table.concat(lines, "\n")
    .. (#command.options > 0 and "\n" or "")
    .. (command.notes and "\n" .. command.notes or "")
end

return Usage
