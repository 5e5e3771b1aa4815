# Each example in C++ is a program named for its folder. The others are data, for `tickwork run`.
file(GLOB programs CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS programs)
    cmake_path(GET main PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE tickwork::tickwork)
endforeach()

add_subdirectory(dungeon)

# The C++ game of `tickwork new`, so that it is held to the same warnings and lint.
add_executable(starter EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/templates/cpp/main.cpp)
target_compile_definitions(starter PRIVATE GAME_FOLDER=".")
target_link_libraries(starter PRIVATE tickwork::tickwork)
