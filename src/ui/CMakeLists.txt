tickwork_module(ui)
