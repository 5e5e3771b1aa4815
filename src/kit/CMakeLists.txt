tickwork_module(kit)
