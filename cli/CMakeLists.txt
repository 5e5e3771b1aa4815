add_executable(tickwork_cli main.cpp)
set_target_properties(tickwork_cli PROPERTIES OUTPUT_NAME tickwork)
target_link_libraries(tickwork_cli PRIVATE tickwork::tickwork)
add_dependencies(tickwork_products tickwork_cli)
