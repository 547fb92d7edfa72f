#include "project/tidy.h"

#include "project/archive/descent.h"

namespace lw {
namespace {

ModelPtr withMembersTidied(const ArchiveModel& archive, const Model* original) {
  const Descent descent(archive);
  std::map<std::string, Bytes> members;
  for (const archive::Sarc::Member& member : archive.sarc().members()) {
    const archive::Sarc::Member* was =
        original != nullptr ? ArchiveModel::of(*original).sarc().find(member.name) : nullptr;
    if (was != nullptr && was->content == member.content) continue;
    if (auto tidy = tidied(archive.catalogue(), member.name, member.content,
                           was != nullptr ? std::optional(was->content) : std::nullopt)) {
      members.emplace(member.name, std::move(*tidy));
    }
  }
  if (members.empty()) return nullptr;
  members.merge(archive.members());
  return archive.with(members);
}

}  // namespace

std::optional<Bytes> tidied(const Catalogue& catalogue, const std::string& name, ByteView stored,
                            std::optional<ByteView> original) {
  const Format* format = catalogue.ofName(name);
  const bool isArchive = format == &catalogue.archives();
  if (!isArchive && (format == nullptr || !format->naming().hasDerivedParts)) return std::nullopt;
  std::optional<Bytes> result;
  Problems damage;
  collectDamage(damage, name, [&] {
    const auto readOriginal = [&]() -> ModelPtr {
      if (!original) return nullptr;
      File theirs = unwrapCounted(catalogue, name, *original);
      return catalogue.read(theirs, *format);
    };
    File file = unwrapCounted(catalogue, name, stored);
    const ModelPtr model = catalogue.read(file, *format);
    const ModelPtr tidy = isArchive
                              ? withMembersTidied(ArchiveModel::of(*model), readOriginal().get())
                              : model->tidied();
    if (!tidy || (!isArchive && original && readOriginal()->tidied())) return;
    result = catalogue.vfs().wrap(name, file.layers, tidy->build({model, {}, {}, name}));
  });
  return result;
}

}  // namespace lw
