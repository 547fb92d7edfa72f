#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>

namespace lw {

// Input that cannot be used at all. The message is for the user: lower case, no full stop.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
  Error(size_t offset, const std::string& message) : std::runtime_error(message), offset_(offset) {}

  // The byte at fault, counted within whatever was being read.
  std::optional<size_t> offset() const { return offset_; }

 private:
  std::optional<size_t> offset_;
};

}  // namespace lw
