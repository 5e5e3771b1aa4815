tickwork_module(platform)
