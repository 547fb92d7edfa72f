#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace lw {

// Files are held in strings, so that text and binary pass through the same doors without a copy.
using Bytes = std::string;
using ByteView = std::string_view;

enum class ByteOrder : uint8_t { Little, Big };

constexpr std::string_view orderName(ByteOrder order) {
  return order == ByteOrder::Big ? "big" : "little";
}

constexpr size_t roundUp(size_t size, size_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

}  // namespace lw
