#include "formats/xlink/binary/read_context.h"

#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/limits.h"

namespace lw::xlink {
namespace {

void note(Diagnostics& list, Severity severity, size_t offset, std::string message) {
  if (list.size() >= kMaxErrors && (severity != Severity::Error || countErrors(list) > 0)) return;
  list.push_back({severity, {static_cast<uint32_t>(offset)}, std::move(message)});
}

}  // namespace

ReadContext::ReadContext(Baseline& baseline, Store& valueStore)
    : out(baseline),
      store(valueStore),
      layout(layoutOf(baseline.format.generation)),
      file(baseline.bytes, baseline.format.order),
      header(file, 0, layout.header.size, "the file header") {
  const uint32_t size = header.u32(layout.header.fileSize);
  if (size > file.size()) {
    fail(header.offsetOf(layout.header.fileSize),
         format("the header gives a size of {} bytes, but there are only {}; the file is cut short",
                size, file.size()));
  }
  file = ByteReader(ByteView(baseline.bytes).substr(0, size), file.order());
}

void ReadContext::fail(size_t offset, const std::string& message) { throw Error(offset, message); }

void ReadContext::flaw(Severity severity, size_t offset, std::string message) {
  note(out.flaws, severity, offset, std::move(message));
}

void ReadContext::change(size_t offset, std::string message) {
  note(out.changes, Severity::Warning, offset, std::move(message));
}

uint8_t ReadContext::choice(const Record& record, Field field, size_t count,
                            std::string_view what) {
  const uint64_t value = record[field];
  if (value >= count) fail(record.offsetOf(field), format("unknown {} {}", what, value));
  return static_cast<uint8_t>(value);
}

Property ReadContext::property(const Record& record, Field nameField, Field indexField,
                               bool global) const {
  const StringId text = name(record, nameField, "the name of a property");
  if (global) return {Scope::Global, text};
  const auto index = static_cast<size_t>(record.s32(indexField));
  if (index >= out.localProperties.size() || out.localProperties[index] != text) {
    fail(record.offsetOf(indexField),
         format("the index of local property {} is that of another", quoted(store[text])));
  }
  return {Scope::Local, text};
}

}  // namespace lw::xlink
