#pragma once

// The standard streams; posix/ and windows/ have it.

#include <cstdio>

#include "base/bytes.h"

namespace lw::cli {

// From now on the standard streams take and give bytes as they are.
void useBinaryStreams();

bool isTerminal(std::FILE* stream);

// To any stream. A terminal shows the bytes as UTF-8. After a false, files::lastError() says why.
bool putBytes(std::FILE* stream, ByteView bytes);

// If the window was opened for this run alone and so would close with it, waits for Enter.
void holdOwnWindow();

}  // namespace lw::cli
