tickwork_module(platform SDL3::SDL3)
