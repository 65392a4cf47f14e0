return { color = "#00ff00", texture = "glow" .. ".png" }
