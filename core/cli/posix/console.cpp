#include "cli/console.h"

#include <unistd.h>

namespace lw::cli {

void useBinaryStreams() {}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool putBytes(std::FILE* stream, ByteView bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
}

void holdOwnWindow() {}

}  // namespace lw::cli
