tickwork_module(input simdutf::simdutf)
