tickwork_benchmarks(render pugixml::pugixml nlohmann_json::nlohmann_json PNG::PNG)
