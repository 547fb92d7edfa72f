#pragma once

#include "base/diagnostic.h"
#include "formats/xlink/edit/draft.h"
#include "formats/xlink/edit/fields.h"

namespace lw::xlink {

// Sets values by path in a draft without errors, which stays so. It checks no more than a value can
// affect: most values alone, and for the others their users.
class Setter {
 public:
  // `isOfD` is as for settleCounts.
  Setter(Draft& draft, const Format& format, std::optional<bool> isOfD = std::nullopt)
      : draft_(&draft), format_(format), isOfD_(isOfD) {}

  struct Outcome {
    Diagnostics diagnostics;      // in the value; with an error, nothing has changed
    std::optional<size_t> count;  // of what a path with a wildcard reached
  };

  // A string may come without its quotes. Throws Error, at its offset, for a fault in the path.
  Outcome set(std::string_view path, std::string_view value);

 private:
  Diagnostics setDefault(const Path& path, std::string_view value);
  std::vector<Selected> selectHaving(const Path& path);
  NodeField fieldOf(Selected at, const FieldName& name);
  bool isHarmless(const Param& param) const;
  bool setIfHarmless(std::span<const Selected> matches, const FieldName& name,
                     std::string_view value);
  Diagnostics setAndCheck(std::span<const Selected> matches, const FieldName& name,
                          std::string_view value);

  Draft* draft_;
  Format format_;
  std::optional<bool> isOfD_;
};

}  // namespace lw::xlink
