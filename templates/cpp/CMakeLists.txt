cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(NOT TARGET tickwork::tickwork)
    find_package(tickwork REQUIRED)
endif()

add_executable(game main.cpp)
target_compile_definitions(game PRIVATE GAME_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(game PRIVATE tickwork::tickwork)

enable_testing()
add_test(NAME wins COMMAND game --headless --replay ${PROJECT_SOURCE_DIR}/win.replay --expect scene=won)
