#include <algorithm>

#include "base/format.h"
#include "formats/xlink/check/check.h"
#include "formats/xlink/words.h"

namespace lw::xlink {

Findings findDefineChanges(const ParamDefines& defines, const ParamDefines& former) {
  Findings findings;
  for (size_t i = 0; i < words::kDefineLists.size(); ++i) {
    const std::span<const Param> now = defines.list(i);
    const std::span<const Param> before = former.list(i);
    if (std::ranges::equal(now, before)) continue;
    const std::string_view list = words::kDefineLists[i];
    const size_t kept =
        list.starts_with("Custom") ? std::min(now.size(), before.size()) : now.size();
    if (std::ranges::equal(now.first(kept), before, [](const Param& a, const Param& b) {
          return a.name == b.name && a.kind == b.kind;
        })) {
      findings.push_back(
          {Severity::Hint, {}, list, format("{} differs from the original file's", list)});
    } else {
      findings.push_back({Severity::Error,
                          {},
                          list,
                          format("the game finds {} by position, and these no longer match the "
                                 "original file's; only adding to the end of a custom list is safe",
                                 list)});
    }
  }
  return findings;
}

}  // namespace lw::xlink
