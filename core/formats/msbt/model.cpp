#include "formats/msbt/model.h"

#include <algorithm>

#include "base/format.h"
#include "formats/msbt/binary.h"
#include "formats/msbt/msbt.h"
#include "formats/msbt/patch.h"
#include "formats/msbt/paths.h"
#include "formats/msbt/text.h"

namespace lw::msbt {
namespace {

constexpr std::string_view kTitle = "MSBT";

class MessageModel : public Model {
 public:
  MessageModel(const Format& kind, std::string title, MessageFile file,
               std::optional<Bytes> bytes = {})
      : Model(kind, std::move(title)), file_(std::move(file)), binary_(std::move(bytes)) {}

  MessageModel(const Format& kind, TextFile source, ParsedText parsed)
      : Model(kind, source.name),
        file_(std::move(parsed.file)),
        errors_(problemsInText(source.name, source.text, std::move(parsed.diagnostics))),
        text_(std::move(source)),
        statesOrder_(parsed.statesOrder) {}

  const MessageFile& content() const {
    if (!errors_.empty()) throw InvalidFile(errors_);
    return file_;
  }

  std::optional<ByteView> binary() const override { return binary_; }
  const TextFile* text() const override { return text_ ? &*text_ : nullptr; }

  Variant variant(const Target& target) const override {
    ByteOrder order = file_.order;
    if (!statesOrder_ && !target.examples.empty()) order = target.examples[0]->variant({}).order;
    if (target.base) order = target.base->variant({}).order;
    if (target.edition.platform != nullptr) order = target.edition.platform->order;
    return {std::string(kTitle), file_.header.version, order};
  }

  std::vector<Fact> facts() const override {
    const Header& header = content().header;
    const std::string form = text_ ? "text" : "binary";
    const std::string order = file_.order == ByteOrder::Big ? "big" : "little";
    const std::string encoding = lw::format("UTF-{}", header.unit * 8);
    std::vector<std::string> names;
    std::string list;
    for (const Section& section : header.sections) {
      names.push_back(section.name);
      list += (list.empty() ? "" : ", ") + section.name + (section.data ? " (kept as it is)" : "");
    }
    return {
        {"kind", "MSBT, " + form, {{"format", std::string(kTitle)}, {"kind", form}}},
        {"version", std::to_string(header.version), {{"version", uint64_t{header.version}}}},
        {"byte order", order + "-endian", {{"byteOrder", order}}},
        {"encoding", encoding, {{"encoding", encoding}}},
        {"sections", list, {{"sections", names}}},
        {"messages",
         std::to_string(file_.messages.size()),
         {{"messages", uint64_t{file_.messages.size()}}}},
    };
  }

  Problems check(const Target& target, Scrutiny scrutiny) const override {
    if (!errors_.empty()) return errors_;
    Problems problems;
    const auto report = [&](Severity severity, std::string message) {
      problems.push_back({severity, name(), std::move(message)});
    };
    if (const ByteOrder order = variant(target).order; order != file_.order) {
      try {
        writeBinary(inOrder(order));
      } catch (const Error& error) {
        report(Severity::Error, error.what());
      }
    }
    if (const size_t lost = text_ && target.base ? countLost(*target.base) : 0; lost > 0) {
      report(Severity::Warning,
             lw::format("this removes {} of the base's {}", lost,
                        counted(contentOf(*target.base).messages.size(), "message")));
    }
    const bool isNew = !target.base || target.base->binary() != binary();
    const bool isAsked = scrutiny == Scrutiny::All || (scrutiny == Scrutiny::Advice && isNew);
    if (isAsked && binary_ && writeBinary(file_) != *binary_) {
      report(Severity::Warning,
             "this file is laid out in an unusual way, which building it from its text would not "
             "repeat");
    }
    return problems;
  }

  void print(const TextStyle& style, const TextWriter& write) const override {
    printText(content(), style.only, write);
  }

  Bytes build(const Target& target) const override {
    const ByteOrder order = variant(target).order;
    if (target.base && target.base->binary() && target.base->variant({}).order == order &&
        means(*target.base)) {
      return Bytes(*target.base->binary());
    }
    if (binary_ && order == file_.order) return *binary_;
    const MessageFile wanted = inOrder(order);
    return inThisFile([&] {
      Bytes bytes = writeBinary(wanted);
      const MessageFile back = readBinary(bytes, &wanted.header);
      if (back.header != wanted.header || back.messages != wanted.messages) {
        throw Error("what was built does not read back the same, which is a fault in Linkwright");
      }
      return bytes;
    });
  }

  bool means(const Model& other) const override { return meanTheSame(content(), contentOf(other)); }

  bool resembles(const Model& other) const override {
    const size_t count = contentOf(other).messages.size();
    return count == 0 || file_.messages.empty() || countLost(other) < count;
  }

  ModelPtr emptied() const override {
    const Header& header = content().header;
    // A table that is not understood fits only the messages that it came with.
    return editedModel(*this, {file_.order, header.fixedCount ? Header{header.unit} : header}, {});
  }

  void find(std::string_view wanted, const std::function<void(Found)>& take) const override {
    findText(content(), wanted, take);
  }

  Selection get(const std::string& path) const override {
    const MessageFile& file = content();
    return inThisFile([&] { return getByPath(file, path); });
  }

  Edited set(const std::string& path, const std::string& value) const override {
    MessageFile file = content();
    std::vector<EditCount> counts = inThisFile([&] { return setByPath(file, path, value); });
    const std::vector<std::string> errors = settle(file, file_, false);
    return {editedModel(*this, std::move(file), errors), {}, std::move(counts)};
  }

  Edited apply(const TextFile& patch, OnMismatch onMismatch) const override {
    Patched patched = applyPatch(patch.text, content(), onMismatch);
    Problems problems = problemsInText(patch.name, patch.text, std::move(patched.diagnostics));
    if (countErrors(problems) > 0) throw InvalidFile(std::move(problems));
    return {editedModel(*this, std::move(patched.file), {}), std::move(problems),
            std::move(patched.counts)};
  }

  std::string patchTo(const Model& changed) const override {
    std::string patch = writePatch(content(), contentOf(changed));
    const Patched patched = applyPatch(patch, file_, OnMismatch::Fail);
    if (patched.diagnostics.empty() && meanTheSame(patched.file, contentOf(changed))) return patch;
    throw InvalidFile(changed.name(), Error("no patch can give this file"),
                      patched.diagnostics.empty() ? "; it depends on the order of its messages"
                                                  : ": " + patched.diagnostics[0].message);
  }

  std::unique_ptr<Merging> merge(std::vector<ModelPtr> mods) const override {
    return mergeMessages(shared_from_this(), std::move(mods));
  }

 private:
  template <typename Work>
  std::invoke_result_t<Work> inThisFile(const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      throw InvalidFile(name(), Error(error.what()));
    }
  }

  MessageFile inOrder(ByteOrder order) const {
    MessageFile file = content();
    file.order = order;
    return file;
  }

  size_t countLost(const Model& base) const {
    const auto index = indexByLabel(file_);
    return std::ranges::count_if(contentOf(base).messages, [&](const Message& message) {
      return !index.contains(message.label);
    });
  }

  MessageFile file_;
  Problems errors_;
  std::optional<Bytes> binary_;
  std::optional<TextFile> text_;
  bool statesOrder_ = true;
};

// The settings that a text has unless it says otherwise.
MessageFile usualFor(const Target& target) {
  MessageFile usual;
  if (target.base) {
    const MessageFile& base = contentOf(*target.base);
    usual = {base.order, base.header, base.layout};
  } else if (!target.examples.empty()) {
    usual.order = contentOf(*target.examples[0]).order;
    usual.header.unit = contentOf(*target.examples[0]).header.unit;
  }
  if (target.edition.platform != nullptr) usual.order = target.edition.platform->order;
  if (!target.base && target.edition.game == &botw()) {
    usual.header.sections.insert(usual.header.sections.begin() + 1, {std::string(kAttributes)});
  }
  return usual;
}

class MessageFormat : public Format {
 public:
  MessageFormat()
      : Format({.title = kTitle,
                .noun = "an MSBT file",
                .extensions = {"msbt"},
                .textEnding = ".txt"}) {}

  bool recognises(ByteView start) const override { return start.starts_with(kMagic); }
  TextKind recognisesText(std::string_view start) const override { return kindOfText(start); }

  ModelPtr read(std::string name, Bytes bare) const override {
    MessageFile file = readBinary(bare);
    return std::make_shared<MessageModel>(*this, std::move(name), std::move(file), std::move(bare));
  }

  ModelPtr parse(TextFile file, const Target& target) const override {
    ParsedText parsed = parseText(file.text, usualFor(target));
    return std::make_shared<MessageModel>(*this, std::move(file), std::move(parsed));
  }

  LineCode codeOf(std::string_view line) const override {
    const std::string_view code = codeOfLine(line);
    return {std::string(code), static_cast<size_t>(code.data() - line.data()) + code.size()};
  }
};

}  // namespace

const MessageFile& contentOf(const Model& model) {
  return dynamic_cast<const MessageModel&>(model).content();
}

ModelPtr editedModel(const Model& original, MessageFile file, std::span<const std::string> errors) {
  Problems problems;
  for (const std::string& error : errors) {
    problems.push_back({Severity::Error, original.name(), error});
  }
  if (!problems.empty()) throw InvalidFile(std::move(problems));
  return std::make_shared<MessageModel>(original.format(), original.name(), std::move(file));
}

}  // namespace lw::msbt

std::unique_ptr<lw::Format> lw::makeMsbtFormat() { return std::make_unique<msbt::MessageFormat>(); }
