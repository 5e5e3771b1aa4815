# The soak program holds every example but those in Python. Each one's `main` is renamed, and its call to run the
# game comes to main.cpp here.
set(examples ${PROJECT_SOURCE_DIR}/examples)
add_executable(soak main.cpp soak.cpp ../support/scratch.cpp ../support/known_leaks.cpp
    ${examples}/crates/crates.cpp)
target_include_directories(soak PRIVATE ..)
target_link_libraries(soak PRIVATE dungeon_rules)
set_target_properties(soak PROPERTIES UNITY_BUILD OFF)

function(soak_program name main)
    target_sources(soak PRIVATE ${main})
    set_source_files_properties(${main} PROPERTIES
        COMPILE_DEFINITIONS "main=${name}_main;run=run_soaked;run_folder=run_folder_soaked;${ARGN}")
endfunction()
foreach(name crates hello scanlines synth)
    soak_program(${name} ${examples}/${name}/main.cpp)
endforeach()
soak_program(starter ${PROJECT_SOURCE_DIR}/templates/cpp/main.cpp "GAME_FOLDER=\".\"")

add_custom_target(soak_tests DEPENDS soak)
foreach(name platformer dungeon stereo starter crates hello scanlines synth)
    add_test(NAME soak.${name} COMMAND soak ${name} 3000 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
