include(../peers.cmake)
if(TARGET physics_peers)
    tickwork_benchmarks(physics physics_peers)
endif()
