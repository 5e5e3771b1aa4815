// What LeakSanitizer should pass over, because it is not the engine's to free.

// libsndfile 1.2.2 loses a block as it refuses a broken Vorbis header.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() {
    return "leak:vorbis_info_init\n";
}

#ifdef __SANITIZE_ADDRESS__
// A graphics driver keeps some blocks to the end, and they would look lost if it were unloaded.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
#endif
