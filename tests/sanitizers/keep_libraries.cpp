// Mesa's driver keeps some memory for as long as it is loaded. If it were unloaded with the window,
// LeakSanitizer would report that memory, with no name by which to suppress it.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
