// Emscripten's own copy is optimised for size, and fills a string one byte at a time. The linker
// takes this one in its place.

#include <string>

template class std::basic_string<char>;
