#include "workspace/report.h"

#include <algorithm>

#include "formats/xlink/binary/writer.h"

namespace lw {

Counts countContent(const xlink::Database& database) {
  Counts counts = {database.users.size()};
  for (const xlink::User& user : database.users) {
    counts.namedUsers += user.name ? 1 : 0;
    counts.callTables += user.tables.size();
    xlink::forEachTrigger(user, [&](const auto&...) { ++counts.triggers; });
  }
  return counts;
}

std::string_view platformTitle(ByteOrder order) {
  return std::ranges::find(platforms(), order, &Platform::order)->title;
}

std::string_view encodingName(Encoding encoding) {
  return encoding == Encoding::Utf8 ? "UTF-8" : "Shift-JIS";
}

std::vector<std::string> describeLayers(const BinaryFile& file) {
  std::vector<std::string> layers(file.layers.size());
  std::ranges::transform(file.layers, layers.begin(), archive::describe);
  return layers;
}

Rebuild tryRebuild(const xlink::Baseline& baseline, xlink::Store& store) {
  const Bytes again = xlink::writeVerified(baseline.database, baseline.format, &baseline, store);
  if (again == baseline.bytes) return {again.size()};
  return {again.size(),
          static_cast<size_t>(std::ranges::mismatch(again, baseline.bytes).in1 - again.begin())};
}

}  // namespace lw
