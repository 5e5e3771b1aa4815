tickwork_tests(physics)
target_sources(predictive_tests PRIVATE ../physics/rig.cpp)
