local driver = require("spec.support.driver")
local test_worlds = require("spec.support.test_worlds")

describe("the C runtime refuses a plan with a field that it does not know", function()
  after_each(driver.restore)

  for name, find in pairs {
    ["in the effect"] = function(plan)
      return plan
    end,
    ["in an emitter"] = function(plan)
      return plan.emitters[1]
    end,
    ["in a burst's count"] = function(plan)
      return plan.emitters[1].bursts[1].count
    end,
    ["among the parts of the GLSL"] = function(plan)
      return plan.emitters[1].parts
    end,
  } do
    it(name, function()
      driver.edit_plan(function(plan)
        find(plan).lifetme = 1
      end)
      assert.error_matches(function()
        test_worlds.spawn { bursts = { { count = 1 } } }
      end, 'a plan has the field "lifetme"')
    end)
  end
end)
