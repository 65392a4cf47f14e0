function love.conf(settings)
  settings.version = "11.4"
  settings.window.title = "mote in LÖVE"
  settings.window.width, settings.window.height = 960, 540
  settings.modules.audio, settings.modules.sound = false, false
end
