-- The targets. The scene moves a node for each, and the gun's bolts collide with a sphere on it.
return {
  { name = "near", points = 1, radius = 0.95, color = "#1898e8", height = -1.2, sweep = 4.5, pace = 0.6, phase = 2.6 },
  { name = "middle", points = 5, radius = 0.7, color = "#f02868", height = 0.6, sweep = 5, pace = 0.8, phase = 4.8 },
  { name = "far", points = 25, radius = 0.45, color = "#28b840", height = 2.1, sweep = 4, pace = 1.1, phase = 3.6 },
}
