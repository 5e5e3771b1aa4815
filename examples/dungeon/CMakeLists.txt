# The rules are a library of their own, so that tests can play them.
add_library(dungeon_rules OBJECT src/dungeon.cpp src/hero.cpp src/monsters.cpp src/screens.cpp)
target_include_directories(dungeon_rules PUBLIC src)
target_link_libraries(dungeon_rules PUBLIC tickwork::tickwork)

add_executable(dungeon src/main.cpp)
target_compile_definitions(dungeon PRIVATE DUNGEON_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(dungeon PRIVATE dungeon_rules)
