#include "project/delta.h"

#include "base/advice.h"
#include "base/format.h"
#include "game/names.h"
#include "project/archive/descent.h"
#include "project/destination.h"

namespace lw {

std::string Delta::ending() const {
  if (form == Identity::Form::Binary) return "";
  return form == Identity::Form::Patch ? patchEndingOf(*format)
                                       : std::string(format->naming().textEnding);
}

Delta deltaOf(const Catalogue& catalogue, const std::string& name, std::optional<ByteView> original,
              ByteView changed, const Target& target) {
  Delta delta = {Identity::Form::Binary, nullptr, Bytes(changed)};
  // What cannot be said in words, such as a damaged file or a repeated key, stays as it is.
  Problems unsayable;
  collectDamage(unsayable, name, [&] {
    File file = unwrapCounted(catalogue, name, changed);
    const ModelPtr model = catalogue.readAny(file);
    if (!model) return;
    const Format& format = model->format();
    if (original) {
      File before = unwrapCounted(catalogue, name, *original);
      delta = {Identity::Form::Patch, &format, catalogue.read(before, format)->patchTo(*model)};
    } else if (catalogue.ofName(name) == &format) {
      std::string text = model->printed();
      const ModelPtr again = format.parse({name, text}, target);
      requireNoErrors(again->check(target, Scrutiny::Errors));
      if (format.agree(again->variant(target), model->variant({})) && again->means(*model))
        delta = {Identity::Form::Text, &format, std::move(text)};
    }
  });
  return delta;
}

Bytes patched(const Catalogue& catalogue, const std::string& name, ByteView original,
              const TextFile& patch, OnMismatch onMismatch, Problems& warnings) {
  File file = unwrapCounted(catalogue, name, original);
  const ModelPtr model = catalogue.readAny(file);
  if (!model) {
    throw InvalidFile(patch.name,
                      Error(lw::format("{} cannot be patched: it is {}", lw::quoted(name),
                                       catalogue.describe(file.bare))));
  }
  Edited edited = model->apply(patch, onMismatch);
  append(warnings, std::move(edited.warnings));
  Bytes bare = inFile(patch.name, [&] { return edited.model->build({model, {}, {}, name}); });
  return catalogue.vfs().wrap(name, file.layers, std::move(bare));
}

bool canBuildNew(const Format& format, const Target& target) {
  return target.edition.game != nullptr || !target.examples.empty() ||
         (!format.naming().isSingular && compressionOfName(target.name) != Compression::Yaz0);
}

Bytes built(const Catalogue& catalogue, TextFile text, std::optional<ByteView> original,
            Target target, Problems& warnings) {
  const std::string name = target.name;
  const std::string source = text.name;
  File file = unwrapCounted(catalogue, name, original.value_or(""));
  const Format* format = original ? catalogue.ofBinary(file.bare) : catalogue.ofName(name);
  if (format == nullptr) throw InvalidFile(source, Error("nothing is built from such a text"));
  if (original) {
    target = {catalogue.read(file, *format), {}, {}, name};
    // Quicker, and it lets a file with a repeated key stay as it is.
    if (target.base->printed() == text.text) return Bytes(*original);
  } else {
    std::erase_if(target.examples, [&](const ModelPtr& one) { return &one->format() != format; });
    if (!canBuildNew(*format, target)) {
      throw InvalidFile(
          source, Error(lw::format(
                      "the original has no such file, and nothing says which game it is for; {}",
                      advice("give --game and --platform", "open the game"))));
    }
    file.layers = layersFor(catalogue, name, {*format, {}, target.edition.game});
  }
  const ModelPtr model = format->parse(std::move(text), target);
  append(warnings,
         requireNoErrors(model->check(target, original ? Scrutiny::New : Scrutiny::Errors)));
  Bytes bare = inFile(source, [&] { return model->build(target); });
  if (original && bare == target.base->binary()) return Bytes(*original);
  return catalogue.vfs().wrap(name, file.layers, std::move(bare));
}

}  // namespace lw
