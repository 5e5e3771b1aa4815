tickwork_benchmarks(app)
