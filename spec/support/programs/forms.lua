-- The shapes of expression that random programs are made of, by the type that they give.
--
-- A form is a text with holes, and a bound on the size of its value: a number, or a function of the holes' bounds.
-- The bounds keep floats finite, and integers within 32 bits unless they are meant to have 64.
--
--   $i integer   $w integer in 0..2^32-1   $f float   $n integer or float   $b boolean   $t anything, as a condition
--   $l integer of up to 64 bits   $m one of those that is not zero
--   $2 $3 $4 vector   $c colour   $v the form's own type   $s a vector of one size throughout the form
--   $k a whole number from 1 to 9   $d an integer that is not zero   $e a float of size 0.5 or more
--
-- `$f:4` is a float of size 4 or less. `@(...)` marks a value that is rounded to a float, and `?(...)` one that a GPU
-- approximates: see precision.lua.
local forms = {}

local WORD, LONG = 0xffffffff, 2 ^ 63

local function first(a)
  return a
end

local function sum(a, b)
  return a + b
end

local function product(a, b)
  return a * b
end

local function larger(...)
  return math.max(...)
end

local function times(factor)
  return function(...)
    return factor * math.max(...)
  end
end

local function products(count)
  return function(a, b)
    return count * a * b
  end
end

local function quotient(a)
  return 2 * a + 1
end

local function remainder(_, b)
  return b
end

local function sum_of_product(a, b, c)
  return a + b * c
end

local function mixed(a, b, t)
  return a + (a + b) * t
end

forms.integer = {
  { "($i + $i)", sum },
  { "($i - $i)", sum },
  { "($i * $i)", product },
  { "($i - $i * $i)", sum_of_product },
  { "($i * 1000003)", times(1000003) },
  { "(- $i)", first },
  { "($i // $d)", quotient },
  { "(- $i // $k)", quotient },
  { "(($i:9999 - 0x7ffe0000) // $d & 0xffff)", 0xffff },
  { "($i % $d)", remainder },
  { "(- $i % $k)", remainder },
  { "($i & $i)", times(2) },
  { "($i | $i)", times(2) },
  { "($i ~ $i)", times(2) },
  { "(~$i)", quotient },
  {
    "($i << $k)",
    function(a, k)
      return a * 2 ^ k
    end,
  },
  { "($i >> $k & 0xfff)", 0xfff },
  { "(($i & 0xffff) >> $i % 40)", 0xffff },
  { "(($i & 0xff) << $i % 9 - 4)", 0xfff },
  { "(($i & 0xff) >> -$k)", 0x1ffff },
  { "($w >> 20)", 0xfff },
  { "($w % 1009)", 1009 },
  { "($w // 1000003)", 4295 },
  { "($w & 0xff)", 0xff },
  { "($l % $d)", remainder },
  { "(($l >> $i % 64 & 0xff) - 128)", 128 },
  { "($l // 0x1000000000000)", 0x8000 },
  { "math.floor($f)", quotient },
  { "math.ceil($f)", quotient },
  { "(math.modf($f))", quotient },
  { "(math.tointeger($f) or $i)", larger },
  { "math.abs($i)", first },
  { "math.min($i, $i)", larger },
  { "math.max($i, $i, $i)", larger },
  { "math.fmod($i, $d)", remainder },
  { "mote.math.clamp($i, $i, $i)", larger },
  { "math.floor(mote.math.hash($i, $w) * 4096)", 4096 },
  { "($t and $i or $i)", larger },
  { "($i and $i)", larger },
  { "($i or $i)", larger },
  { "(nil or $i)", larger },
  { "COUNTS[$i % #COUNTS + 1]", 20 },
  { "ROWS[$i % #ROWS + 1].count", 20 },
  { "GRID[($i & 1) + 1][$i % 3 + 1]", 20 },
  { "SETTINGS.inner.count", 20 },
}

forms.word = {
  { "($i & 0xffffffff)", WORD },
  { "($w * 0x9e3779b1 & 0xffffffff)", WORD },
  { "($w * $w & 0xffffffff)", WORD },
  { "($w + $w & 0xffffffff)", WORD },
  { "($w - $i & 0xffffffff)", WORD },
  { "($w << $i % 40 & 0xffffffff)", WORD },
  { "(~$w & 0xffffffff)", WORD },
  { "($w ~ $w >> $k)", WORD },
  { "($w >> $i % 40)", WORD },
  { "($l >> 32)", WORD },
  { "($l % 4294967291)", WORD },
  { "($w | $w)", WORD },
  { "($w & $w)", WORD },
  { "($w // $k)", WORD },
  { "math.max($w, $w)", WORD },
  { "($t and $w or $w)", WORD },
}

forms.long = {}
-- stylua: ignore
for index, text in ipairs {
  "($l + $l)", "($l - $l)", "($l * $l)", "($l + $i)", "($i - $l)", "($l * $i)", "(- $l)", "(~$l)",
  "($w * $w)", "($w + $w)", "($i - $w)", "($i * $w)", "($i * 2654435761)", "($l * 6364136223846793005 + $k)",
  "($l // $m)", "($l % $m)", "math.fmod($l, $m)", "($l // $d)", "($w // $m)", "($i % $m)", "(- $w // $d)",
  "($l & $l)", "($l | $i)", "($l ~ $l >> 33)", "($w ~ $i)", "($l << $i % 70)", "($l >> $i % 140 - 70)",
  "($w << 32 | $w)", "($i << 40)", "($i >> $k)",
  "math.abs($l)", "math.min($l, $l)", "math.max($l, $i)", "($t and $l or $i)", "($t and $w or $l)",
  "(math.floor($f) * 0x100000001b3)", "math.floor(($i & 0xfff) * -2 ^ 40)", "LONGS[$l % #LONGS + 1]",
} do
  forms.long[index] = { text, LONG }
end

forms.float = {
  { "@($f + $n)", sum },
  { "@($n - $f)", sum },
  { "@($f * $n)", product },
  { "@($f - $n * $f)", sum_of_product },
  { "(- $f)", first },
  { "?($n / $e)", quotient },
  { "?($i / $d)", quotient },
  { "?($w / 4294967296)", 1 },
  { "?($l / 2 ^ 60)", 8 },
  { "@($l % 1000.0)", 1000 },
  { "@(mote.math.hash($l))", 1 },
  { "@($n // $e)", quotient },
  { "@($f // $d)", quotient },
  { "@($n % $e)", remainder },
  { "@($f % $d)", remainder },
  {
    "?($n ^ 2)",
    function(a)
      return a * a
    end,
  },
  { "?(- $n:8 ^ 3)", 512 },
  { "?($e:4 ^ ($i % 7 - 3))", 64 },
  { "?((-1) ^ $i:999)", 1 },
  { "?(math.abs($f:8) ^ 1.5)", 23 },
  { "?(2 ^ $f:6)", 64 },
  {
    "?(math.sqrt(math.abs($n)))",
    function(a)
      return math.sqrt(a)
    end,
  },
  { "?(math.sin(?($n:30)))", 1 },
  { "?(math.cos(?($n:30)))", 1 },
  { "?(math.tan($f:1))", 2 },
  { "?(math.asin($f:1))", 2 },
  { "?(math.acos($f:1))", 4 },
  { "?(math.atan($n))", 2 },
  { "?(math.atan($e, $n))", 4 },
  { "?(math.exp($f:4))", 55 },
  { "?(math.log(math.abs($e)))", 10 },
  { "?(math.log(math.abs($e), $k + 1))", 15 },
  { "?(math.rad($n))", first },
  { "?(math.deg($f))", times(58) },
  { "@($i * 0.125)", first },
  { "@(math.pi)", 4 },
  { "math.abs($f)", first },
  { "math.min($f, $n)", larger },
  { "math.max($n, $f)", larger },
  { "math.min($f, math.huge)", larger },
  { "@(math.fmod($f, $e))", remainder },
  { "($t and $f or $n)", larger },
  { "@(mote.math.mix($n, $f, $f:2))", mixed },
  { "mote.math.clamp($f, $n, $n)", larger },
  { "?(mote.math.smoothstep($n, $n, $f))", 1 },
  { "@(mote.math.dot($s, $s))", products(4) },
  { "?(mote.math.length($s))", times(2) },
  { "?(mote.math.distance($s, $s))", times(4) },
  { "@(mote.math.hash($n))", 1 },
  { "@(mote.math.hash($s, $i))", 1 },
  { "?(mote.math.noise(?($f:8), ?($f:8)))", 2, rare = true },
  { "$s.x", first },
  { "$s[2]", first },
  { "$3.z", first },
  { "$4.w", first },
  { "$c.g", first },
  { "$c.a", first },
  { "@(WEIGHTS[$i % #WEIGHTS + 1])", 8 },
  { "@(ROWS[($i & 1) + 1].weight)", 8 },
  { "@(SETTINGS.weight)", 8 },
}

forms.boolean = {
  { "($i < $i)", 0 },
  { "($i >= $i)", 0 },
  { "($i % 3 == $i % 2)", 0 },
  { "($w > $w)", 0 },
  { "($w <= $i)", 0 },
  { "math.ult($i, $w)", 0 },
  { "($l < $l)", 0 },
  { "($l >= $w)", 0 },
  { "($l <= $i)", 0 },
  { "($l > $f)", 0 },
  { "math.ult($l, $l)", 0 },
  { "($f < $n)", 0 },
  { "($n <= $f)", 0 },
  { "($f > $f)", 0 },
  { "($n ~= $n)", 0 },
  { "($s == $s)", 0 },
  { "($b == $b)", 0 },
  { "(not $t)", 0 },
  { "($b and $b)", 0 },
  { "($b or $b and not $b)", 0 },
  { "ROWS[$b and 1 or 2].lit", 0 },
}

-- What is only tested for truth need not have one type.
forms.condition = {
  { "$i", 0 },
  { "($i & 1)", 0 },
  { "($b and $f)", 0 },
  { "($b or nil)", 0 },
  { "($n and $b)", 0 },
  { "(SETTINGS.missing or $b)", 0 },
}

-- Adds the forms that all vectors and colours have. Each gives a new one, never an alias.
local function tuple(own)
  local shared = {
    { "@($v + $v)", sum },
    { "@($v - $v)", sum },
    { "@($v * $v)", product },
    { "@($v * $n)", product },
    { "@($n - $v)", sum },
    { "?($v / $e)", quotient },
    { "?($n / mote.math.clamp($v, 1, 9))", first },
    { "(- $v)", first },
    {
      "@(($t and $v or $v) + 1)",
      function(...)
        return math.max(...) + 1
      end,
    },
    { "@(mote.math.mix($v, $v, $f:2))", mixed },
    { "mote.math.clamp($v, $n, $v)", larger },
    { "?(mote.math.smoothstep($n, $n, $v))", 1 },
  }
  return table.move(shared, 1, #shared, #own + 1, own)
end

forms.vec2 = tuple {
  { "mote.vec2($n, $n)", larger },
  { "mote.vec2($3)", first },
  { "?(mote.math.normalize($v))", 1 },
}

forms.vec3 = tuple {
  { "mote.vec3($n, $n, $n)", larger },
  { "mote.vec3($n)", first },
  { "mote.vec3($2)", first },
  { "@($v + { $n, $n, $n })", times(2) },
  { "@(mote.math.cross($v, $v))", products(2) },
  { "?(mote.math.normalize($v))", 1 },
  { "?(mote.math.curl(?($v:8)))", 8, rare = true },
  { "@(ROWS[$i % #ROWS + 1].way * $n)", times(8) },
}

forms.vec4 = tuple {
  { "mote.vec4($n, $n, $n, $n)", larger },
  { "mote.vec4($n, $n)", larger },
  { "?(mote.math.normalize($v))", 1 },
}

forms.color = tuple {
  {
    "mote.color($n, $n, $n)",
    function(...)
      return math.max(1, ...)
    end,
  },
  { "mote.color($n, $n, $n, $n)", larger },
}

return forms
