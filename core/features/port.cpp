#include "features/port.h"

#include <algorithm>

#include "formats/xlink/file/database_model.h"
#include "game/names.h"
#include "project/target.h"

namespace lw {
namespace {

// The layers of a base, with the archives among them converted for `platform`.
std::vector<archive::Layer> convertLayers(Project& project, const Binary& base,
                                          const Platform& platform) {
  const auto outer =
      std::ranges::find(base.layers, archive::LayerKind::Sarc, &archive::Layer::kind);
  if (outer == base.layers.end()) return base.layers;
  const std::string name = base.path.file.empty() ? base.model->name() : base.path.file;
  const Bytes converted = project.catalogue()
                              .archives()
                              .read(name, outer->original)
                              ->build({.edition = {nullptr, &platform}});
  std::vector<archive::Layer> layers(base.layers.begin(), outer);
  std::ranges::move(project.vfs().unwrap(name, converted, membersOf(base.layers)).layers,
                    std::back_inserter(layers));
  return layers;
}

// What a file that is ported without a base keeps around it.
std::vector<archive::Layer> ownLayers(Project& project, const Document& source, const Model& ported,
                                      const std::string& output, bool isOtherGame) {
  const BinaryPtr& own = source.intent().base;
  if (!own) return {};
  const bool staysInArchive =
      !membersOf(own->layers).empty() && project.catalogue().ofName(output) != &source.format();
  if (staysInArchive && isOtherGame) {
    throw InvalidFile(source.name(), Error("the rest of its archive cannot be ported to another "
                                           "game; give that game's own archive as the base"));
  }
  if (staysInArchive && !project.vfs().isFile(project.vfs().parse(output).file))
    return convertLayers(project, *own, platformOf(ported.variant({}).order));
  return isOtherGame ? std::vector<archive::Layer>() : own->layers;
}

}  // namespace

PortedFile portFile(Project& project, const Document& source, const Wish& wish) {
  const Format& format = source.format();
  const ModelPtr model = source.model();
  const Variant was = model->variant(source.target());
  BinaryPtr base = wish.base;
  if (!wish.basePath.empty())
    base = project.openBinary(project.read({wish.basePath}), format, was.kind);
  if (!base && wish.edition == Edition())
    throw UsageError("say what to port to, with --base, --game or --platform");
  const bool isOtherGame = wish.edition.game != nullptr && !format.suits(was, {wish.edition.game});
  if (!base && isOtherGame) {
    base = findReplaced(project, wish.output, format, was.kind, source.path());
    if (base && !format.suits(base->model->variant({}), wish.edition)) base = nullptr;
  }

  Target target = {base ? base->model : nullptr, {}, wish.edition, wish.output};
  Edited ported;
  if (format.naming().isSingular) {
    if (!base && isOtherGame && !wish.output.empty() &&
        placeOf(project.vfs().host().resolve(wish.output))) {
      throw InvalidFile(wish.output,
                        Error("the game would misread a database with another game's ParamDefines; "
                              "give its own as --base, or the game with --romfs"));
    }
    ported = xlink::DatabaseModel::of(*model).port(target);
  } else {
    if (!base) target.base = source.target().base;
    ported.model =
        format.read(source.name(), inFile(source.name(), [&] { return model->build(target); }));
  }

  Binary result = base
                      ? Binary{ported.model, base->path, base->layers}
                      : Binary{ported.model, source.path(),
                               ownLayers(project, source, *ported.model, wish.output, isOtherGame)};
  const BinaryPtr binary = std::make_shared<Binary>(std::move(result));
  // A base says what is wanted as plainly as the flags do.
  const Edition given = {wish.edition.game, &platformOf(ported.model->variant({}).order)};
  const std::string name = base ? base->model->name() : source.name();
  return {
      Document(ported.model, source.path(), {{ported.model, {}, {}, name}, binary, false, given}),
      std::move(ported.warnings)};
}

}  // namespace lw
