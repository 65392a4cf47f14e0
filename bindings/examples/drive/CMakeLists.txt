cmake_minimum_required(VERSION 3.18)
project(drive LANGUAGES C)

# mote's own build has these targets already.
if(NOT TARGET mote::mote)
  find_package(mote REQUIRED)
endif()
if(NOT TARGET SDL2::SDL2)
  find_package(SDL2 REQUIRED)
endif()
find_path(DRIVE_CGLM cglm/struct.h REQUIRED)
find_path(DRIVE_STB stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

add_executable(drive app.c car.c effects.c game.c hud.c levels.c main.c menu.c models.c mods.c opengl.c options.c
                     overlay.c programs.c render.c screenshot.c)
target_compile_features(drive PRIVATE c_std_11)
target_include_directories(drive SYSTEM PRIVATE ${DRIVE_CGLM} ${DRIVE_STB})
target_link_libraries(drive PRIVATE mote::mote $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2 $<$<BOOL:${UNIX}>:m>)
# Until it is shipped with its files beside it, it plays the ones here.
if(NOT CMAKE_CROSSCOMPILING)
  target_compile_definitions(drive PRIVATE DRIVE_SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
endif()
