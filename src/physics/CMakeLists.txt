tickwork_module(physics)
