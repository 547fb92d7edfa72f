#include "base/byte_io.h"

#include <algorithm>

#include "base/error.h"
#include "base/format.h"

namespace lw {

ByteView ByteReader::string(uint64_t offset, std::string_view what) const {
  if (offset >= bytes_.size()) failPastEnd(offset, what);
  const ByteView rest = bytes_.substr(static_cast<size_t>(offset));
  const size_t length = rest.find('\0');
  if (length == ByteView::npos) failPastEnd(offset, what);
  return rest.substr(0, length);
}

void ByteReader::failPastEnd(uint64_t offset, std::string_view what) const {
  throw Error(static_cast<size_t>(std::min<uint64_t>(offset, bytes_.size())),
              format("the data ends while reading {}; the file is cut short or damaged", what));
}

}  // namespace lw
