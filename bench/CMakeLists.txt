# Each file is compiled alone, so that no row changes what is inlined in another.
set(CMAKE_UNITY_BUILD OFF)

add_library(bench_harness OBJECT harness.cpp)
target_include_directories(bench_harness PUBLIC . ${PROJECT_SOURCE_DIR}/include)
add_custom_target(benchmarks DEPENDS tickwork_products)

# tickwork_benchmarks(MODULE [PEER...]) builds the current folder as FOLDER_bench, on MODULE and those below it.
function(tickwork_benchmarks module)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${folder}_bench ${sources})
    tickwork_link_modules(${folder}_bench ${module})
    target_link_libraries(${folder}_bench PRIVATE bench_harness ${ARGN})
    add_dependencies(benchmarks ${folder}_bench)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
