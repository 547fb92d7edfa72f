#include "base/unpack_limits.h"

#include "base/error.h"
#include "base/format.h"

namespace lw::archive {

void checkUnpackedSize(uint64_t size, size_t offset, std::string_view what) {
  if (size <= kMaxUnpackedSize) return;
  throw Error(offset, format("{} would unpack to {} bytes, and the limit is {} GiB", what, size,
                             kMaxUnpackedSize >> 30U));
}

}  // namespace lw::archive
