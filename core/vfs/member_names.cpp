#include "vfs/member_names.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/format.h"
#include "base/spelling.h"
#include "formats/byml/hash_key.h"

namespace lw {
namespace {

constexpr std::string_view kNumberMark = "%~";
// File systems stop at 255 bytes. This leaves room for a number and an ending.
constexpr size_t kLongestStep = 240;

// Windows takes these for devices, whatever follows a dot.
bool isDeviceName(std::string_view step) {
  std::string stem = lowerCase(step.substr(0, step.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  if (stem.starts_with("com") || stem.starts_with("lpt")) {
    const std::string_view rest = std::string_view(stem).substr(3);
    return (rest.size() == 1 && rest[0] >= '0' && rest[0] <= '9') || rest == "¹" || rest == "²" ||
           rest == "³";
  }
  return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" || stem == "conin$" ||
         stem == "conout$";
}

std::string escapeStep(std::string_view step) {
  std::string escaped;
  for (size_t i = 0; i < step.size(); ++i) {
    const char c = step[i];
    const bool inTheWay = static_cast<uint8_t>(c) < 0x20 || c == 0x7F ||
                          std::string_view("<>:\"/\\|?*%").find(c) != std::string_view::npos ||
                          (i + 1 == step.size() && (c == '.' || c == ' ')) ||
                          (i == 0 && isDeviceName(step));
    escaped += inTheWay ? format("%{:02X}", static_cast<uint8_t>(c)) : std::string(1, c);
  }
  return escaped;
}

}  // namespace

std::string escapeMemberName(std::string_view name) {
  std::string path;
  while (!name.empty()) {
    // A slash parts two steps only if there is something on each side of it.
    const size_t slash = name.find('/', 1);
    const size_t length = slash < name.size() - 1 ? slash : name.size();
    path += escapeStep(name.substr(0, length));
    if (length < name.size()) path += '/';
    name.remove_prefix(std::min(length + 1, name.size()));
  }
  return path;
}

std::string unescapeMemberName(std::string_view path) {
  std::string name;
  while (!path.empty()) {
    size_t taken = 1;
    if (path.starts_with(kNumberMark)) {
      taken = std::min(path.find_first_not_of("0123456789", kNumberMark.size()), path.size());
    } else if (path[0] == '%' && path.size() >= 3 && byml::hexDigitValue(path[1]) < 16 &&
               byml::hexDigitValue(path[2]) < 16) {
      name += static_cast<char>(byml::hexDigitValue(path[1]) << 4U | byml::hexDigitValue(path[2]));
      taken = 3;
    } else {
      name += path[0];
    }
    path.remove_prefix(taken);
  }
  return name;
}

std::string TreeNames::claim(const std::string& folder, std::string_view name,
                             std::string_view ending) {
  const std::string wanted =
      folder + std::string(name.substr(0, characterStart(name, kLongestStep)));
  const auto isFree = [&](const std::string& path) {
    return !taken_.contains(lowerCase(path)) &&
           !taken_.contains(lowerCase(path + std::string(ending)));
  };
  std::string path = wanted;
  for (bool fits = name.size() <= kLongestStep && isFree(path); !fits; fits = isFree(path)) {
    path = format("{}{}{}", wanted, kNumberMark, ++taken_[lowerCase(wanted)] + 1);
  }
  // Without its ending too, for a file that cannot be converted after all.
  taken_.try_emplace(lowerCase(path));
  path += ending;
  taken_.try_emplace(lowerCase(path));
  return path;
}

std::string TreeNames::add(std::string_view member, std::string_view ending) {
  const std::string escaped = escapeMemberName(member);
  std::string folder;
  size_t from = 0;
  for (size_t slash = 0; (slash = escaped.find('/', from)) != std::string::npos; from = slash + 1) {
    const auto [found, isNew] = folders_.try_emplace(escaped.substr(0, slash));
    if (isNew) {
      found->second = claim(folder, std::string_view(escaped).substr(from, slash - from), "");
      folderPaths_.insert(found->second);
    }
    folder = found->second + '/';
  }
  return claim(folder, std::string_view(escaped).substr(from), ending);
}

}  // namespace lw
