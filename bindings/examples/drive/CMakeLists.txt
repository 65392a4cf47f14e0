cmake_minimum_required(VERSION 3.18)
project(drive LANGUAGES C)

# mote's own build has the target already.
if(NOT TARGET mote::mote)
  find_package(mote REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(DRIVE REQUIRED IMPORTED_TARGET sdl2 gl cglm stb)

add_executable(drive car.c effects.c game.c hud.c main.c models.c mods.c render.c)
target_compile_features(drive PRIVATE c_std_11)
# It plays the files here, unless it is given another folder.
target_compile_definitions(drive PRIVATE DRIVE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(drive PRIVATE mote::mote PkgConfig::DRIVE m)
