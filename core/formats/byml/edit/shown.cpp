#include "formats/byml/edit/shown.h"

#include "base/diagnostic.h"
#include "base/format.h"
#include "formats/byml/edit/value_numbers.h"
#include "formats/byml/yaml/printer.h"

namespace lw::byml::edit {
namespace {

constexpr size_t kLongestShownLine = 100;

}  // namespace

std::string yamlOf(Value value) {
  if (value.size() < kLongestShownLine) {
    std::string line = printValue(value);
    if (!isContainer(value.type()) || line.size() <= kLongestShownLine) return line;
  }
  std::string lines = printYaml(value);
  lines.pop_back();
  return lines;
}

std::string shownValue(Value value) {
  if (!isBlob(value.type())) return yamlOf(value);
  return format("{} of binary data, checksum {:#010x}", counted(value.string().size(), "byte"),
                checksumOf(value));
}

std::string briefValue(Value value) {
  const std::string text = shownValue(value);
  const bool isShort = text.size() <= kLongestShownLine && text.find('\n') == std::string::npos;
  return isShort ? printable(text) : std::string(describe(value.type()));
}

}  // namespace lw::byml::edit
