--- Fills in a page's tables of methods, from runtime/api. Each stands between `<!-- methods of TYPE -->` and
--- `<!-- end -->`. Names after the type, as in `<!-- methods of mote.World: mount mods -->`, choose only those methods.
local text = require("tools.generate.text")

local by_type = {}
for _, class in ipairs(require("runtime.api.classes")) do
  by_type[class.type] = class
end

local FOR_MODS = { any = "yes", own = "on its own" }

---@param method mote.api.Method
---@return string
local function call_of(method)
  local names = {}
  for index, argument in ipairs(method.arguments or {}) do
    names[index] = argument:match("^[%w_.]+%??")
  end
  return ("`%s(%s)`"):format(method.name, table.concat(names, ", "))
end

---@param type string
---@param chosen string
---@return string
local function table_of(type, chosen)
  local methods, has_mods = {}, false
  for _, method in ipairs(assert(by_type[type], type .. " is not in runtime/api").methods) do
    if chosen == "" and not method.inherited or (chosen .. " "):find(" " .. method.name .. " ", 1, true) then
      methods[#methods + 1], has_mods = method, has_mods or method.mods ~= nil and chosen == ""
    end
  end
  local add, finish = text.lines()
  add(has_mods and "| call | meaning | a mod may call it |\n|---|---|---|" or "| call | meaning |\n|---|---|")
  for _, method in ipairs(methods) do
    add(
      ("| %s | %s |%s"):format(
        call_of(method),
        method.help,
        has_mods and (" %s |"):format(FOR_MODS[method.mods] or "no") or ""
      )
    )
  end
  return finish()
end

---@param page string
---@return string
return function(page)
  return (
    page:gsub("(<!%-%- methods of ([%w.]+):?([%w_ ]-) %-%->\n).-<!%-%- end %-%->", function(opening, type, chosen)
      return opening .. "\n" .. table_of(type, chosen) .. "\n<!-- end -->"
    end)
  )
end
