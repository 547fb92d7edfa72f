#include "features/audit/finding.h"

#include <algorithm>
#include <map>

#include "base/format.h"
#include "formats/byml/yaml/printer.h"

namespace lw::audit {

Findings findingsOf(Problems problems, std::string_view rule) {
  Findings findings;
  for (Problem& problem : problems) findings.push_back({std::move(problem), std::string(rule)});
  return findings;
}

Problems problemsOf(const Findings& findings) { return {findings.begin(), findings.end()}; }

Findings folded(Findings findings) {
  Findings kept;
  std::map<std::string, size_t> firstOf;
  for (Finding& one : findings) {
    // Each line of a text is mended by itself, and a second problem in one file is another one.
    const bool isAlone = one.position.has_value();
    const std::string key =
        lw::format("{}\n{}\n{}\n{}\n{}", one.rule, one.option, severityName(one.severity),
                   one.fix.has_value(), one.likeness.empty() ? one.message : one.likeness);
    const auto [entry, isNew] = firstOf.try_emplace(key, kept.size());
    if (isNew || isAlone) {
      kept.push_back(std::move(one));
      continue;
    }
    Finding& first = kept[entry->second];
    first.others.push_back(one.subject.empty() ? one.file : one.subject);
    if (one.fix) std::ranges::move(one.fix->mends, std::back_inserter(first.fix->mends));
  }
  for (Finding& one : kept) {
    if (one.others.empty()) continue;
    one.message +=
        lw::format(" ({} like this, with {})", one.others.size() + 1, joined(one.others, 2));
    if (one.fix) one.fix->title += lw::format(", and likewise for {} more", one.others.size());
  }
  return kept;
}

std::string yamlString(std::string_view text) {
  byml::Document scratch;
  return byml::printValue(scratch.add(scratch.string(text)));
}

}  // namespace lw::audit
