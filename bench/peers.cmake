# Chipmunk and Box2D come from the system, which the toolchain's own search paths leave out.
include_guard(GLOBAL)

find_path(CHIPMUNK_HEADERS chipmunk/chipmunk.h PATHS /usr/include /usr/local/include)
find_path(BOX2D_HEADERS box2d/b2_world.h PATHS /usr/include /usr/local/include)
set(system_libraries /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu /usr/lib64 /usr/lib /usr/local/lib)
find_library(CHIPMUNK_LIBRARY chipmunk PATHS ${system_libraries})
find_library(BOX2D_LIBRARY box2d PATHS ${system_libraries})

if(CHIPMUNK_HEADERS AND CHIPMUNK_LIBRARY AND BOX2D_HEADERS AND BOX2D_LIBRARY)
    # Only these two libraries are put on the run path: the rest of their folder would hide the toolchain's.
    set(copies ${CMAKE_CURRENT_BINARY_DIR}/peers)
    file(COPY ${CHIPMUNK_LIBRARY} ${BOX2D_LIBRARY} DESTINATION ${copies} FOLLOW_SYMLINK_CHAIN)
    cmake_path(GET CHIPMUNK_LIBRARY FILENAME chipmunk)
    cmake_path(GET BOX2D_LIBRARY FILENAME box2d)
    add_library(physics_peers INTERFACE)
    target_compile_options(physics_peers INTERFACE -idirafter${CHIPMUNK_HEADERS} -idirafter${BOX2D_HEADERS})
    target_link_libraries(physics_peers INTERFACE ${copies}/${chipmunk} ${copies}/${box2d})
    target_link_options(physics_peers INTERFACE LINKER:--allow-shlib-undefined)
else()
    add_custom_target(physics_peers_missing COMMAND ${CMAKE_COMMAND} -E echo
        "The physics rows are left out: install libchipmunk-dev and libbox2d-dev, then run this again.")
    add_dependencies(benchmarks physics_peers_missing)
    # Installing them changes this folder, which makes the next build look again.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS /usr/include)
endif()
