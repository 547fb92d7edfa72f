#include "formats/msbt/text.h"

#include <algorithm>

#include "base/format.h"
#include "formats/msbt/paths.h"
#include "formats/msbt/settings.h"
#include "formats/msbt/words.h"

namespace lw::msbt {
namespace {

Message readMessage(const Block& block, const MessageFile& file, Source& source) {
  Message message;
  source.attempt(*block.label, [&] { message.label = tidyLabel(*block.label); });
  for (const Field field : kFields) {
    message.values[field] = source.valueOf(field, block.values[field], file).value_or("");
  }
  return message;
}

}  // namespace

ParsedText parseText(std::string_view text, MessageFile usual) {
  Source source(text);
  ParsedText parsed{std::move(usual)};
  MessageFile& file = parsed.file;
  const std::vector<Block> blocks = source.readBlocks(TextKind::Whole);
  if (blocks.empty()) return {std::move(file), false, std::move(source.diagnostics)};
  readSettings(blocks[0].settings, file, source);
  parsed.statesOrder = statesOrder(blocks[0].settings);

  HashSet<std::string> labels;
  for (const Block& block : std::span(blocks).subspan(1)) {
    const Message& message = file.messages.emplace_back(readMessage(block, file, source));
    if (!message.label.empty() && !labels.insert(message.label).second) {
      source.report(*block.label, format("there is already a message {}", quoted(message.label)));
    }
  }
  if (source.errorCount() == 0) {
    for (Fault& fault : faultsOf(file)) {
      source.report(blocks[fault.message ? *fault.message + 1 : 0].line, std::move(fault.reason));
    }
  }
  renumber(file);
  parsed.diagnostics = std::move(source.diagnostics);
  return parsed;
}

std::string printMessage(const Message& message) {
  std::string out = format("[{}]\n", message.label);
  printValues(out, "", message.values);
  return out;
}

void printText(const MessageFile& file, std::span<const std::string> only,
               const TextWriter& write) {
  std::vector<bool> isWanted(file.messages.size(), only.empty());
  for (const std::string& label : only) {
    for (const size_t index : select(file, LabelPattern(label))) isWanted[index] = true;
  }
  write("MSBT 1\n" + printSettings(file));
  for (size_t i = 0; i < file.messages.size(); ++i) {
    if (isWanted[i]) write('\n' + printMessage(file.messages[i]));
  }
}

}  // namespace lw::msbt
