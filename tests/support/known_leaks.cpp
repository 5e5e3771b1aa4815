// What LeakSanitizer should pass over, because it is not the engine's to free: blocks that a graphics driver
// keeps when it is unloaded, and one that libsndfile 1.2.2 loses as it refuses a broken Vorbis header.

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() {
    return "leak:<unknown module>\nleak:vorbis_info_init\n";
}
