#pragma once

// Where a binary goes when it is given an output, and in what layers.

#include "project/project.h"

namespace lw {

struct Destination {
  Path path;                     // with the member, if it goes into an archive that exists
  std::optional<File> replaced;  // what is there now
};

// A file whose output is an archive that exists goes into that, so that the other members stay.
// `origin` is the name or the path of what it was made from, which tells its member. Throws
// InvalidFile if something of another kind is there.
Destination findDestination(Project& project, const std::string& output, const Format& format,
                            std::string_view kind, const Path& origin);

struct Wrapping {
  const Format& format;
  std::span<const archive::Layer> had;  // those of the base
  const Game* game = nullptr;
};

// The layers of a file called `name`. Its ending decides, and one that says nothing keeps the
// base's. Layers that the base has are reused, so that unchanged content keeps its bytes.
std::vector<archive::Layer> layersFor(const Catalogue& catalogue, std::string_view name,
                                      const Wrapping& wrapping);

// The members that these layers enter.
archive::MemberPath membersOf(std::span<const archive::Layer> layers);

}  // namespace lw
