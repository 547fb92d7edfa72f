// How a text is edited, unless its format knows better.

#include "formats/format.h"

namespace lw {
namespace {

LineReader readerOf(const Format& format) {
  return [&format](std::string_view line) { return format.codeOf(line); };
}

bool readsAs(const std::string& text, const Model& wanted, const Target& target) {
  const ModelPtr parsed = wanted.format().parse({wanted.name(), text}, target);
  return countErrors(parsed->check(target, Scrutiny::Errors)) == 0 && parsed->means(wanted);
}

class LineEditor : public Editor {
 public:
  LineEditor(ModelPtr model, Target target)
      : model_(std::move(model)),
        target_(std::move(target)),
        text_(model_->text() != nullptr ? model_->text()->text : model_->printed()) {}

  ModelPtr model() override { return model_; }

  void assign(const Model& wanted) override {
    const auto isRight = [&](const std::string& text) { return readsAs(text, wanted, target_); };
    std::optional<std::string> edited = wanted.format().editInPlace(text_, wanted);
    if (!edited || !isRight(*edited)) {
      std::string after = wanted.printed();
      edited = retext(text_, model_->printed(), after, readerOf(wanted.format()), isRight);
      if (!isRight(*edited)) edited = withComments(wanted, target_, text_, std::move(after));
    }
    text_ = std::move(*edited);
    model_ = wanted.shared_from_this();
  }

  std::string text(bool /*whole*/) override { return text_; }

 private:
  ModelPtr model_;
  Target target_;
  std::string text_;
};

}  // namespace

std::unique_ptr<Editor> Model::edit(const Target& target) const {
  return std::make_unique<LineEditor>(shared_from_this(), target);
}

std::optional<std::string> Format::editInPlace(std::string_view /*text*/,
                                               const Model& /*wanted*/) const {
  return std::nullopt;
}

LineCode Format::codeOf(std::string_view line) const {
  LineCode code;
  char quote = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    const bool startsWord =
        i == 0 || std::string_view(" \t[{,").find(line[i - 1]) != std::string_view::npos;
    if (quote == 0 && c == '#' && startsWord) break;
    if (quote == '"' && c == '\\') {
      ++i;
    } else if (c == quote) {
      quote = 0;
    } else if (quote == 0 && startsWord && (c == '"' || c == '\'')) {
      quote = c;
    }
    if (c != ' ' && c != '\t') code.end = std::min(i + 1, line.size());
  }
  code.meaning = line.substr(0, code.end);
  return code;
}

std::string withComments(const Model& model, const Target& target, std::string_view written,
                         std::string printed) {
  if (written.find('#') == std::string_view::npos) return printed;
  const LineReader read = readerOf(model.format());
  // Where a comment cannot stand beside its line, they all go to the end.
  for (std::string text :
       {carryComments(written, printed, read), printed + carryComments(written, "", read)}) {
    if (readsAs(text, model, target)) return text;
  }
  throw InvalidFile(model.name(), Error("its comments could not be kept, so it was not changed"));
}

}  // namespace lw
