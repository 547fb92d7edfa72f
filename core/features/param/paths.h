#pragma once

// How parameter files name classes and one another.

#include <string>
#include <vector>

namespace lw::param {

// "A/Torch.engine__Lamp.bgyml" gives "engine__Lamp", as do the names of its YAML and of its
// source. Any other kind of name gives "".
std::string_view classOfFile(std::string_view path);

// The file that a `$parent` in the file `referrer` names, from the top of the romfs. Gives "" if
// the path has no known form or leads outside.
std::string parentResource(std::string_view path, std::string_view referrer);

// The files that a string may stand for, likeliest first; none if it is not a reference.
std::vector<std::string> linkedResources(std::string_view path);

// "Pack/Actor/N.pack.zs" for the main file of the actor N, and otherwise "".
std::string packOfActor(std::string_view resource);

std::string actorResource(std::string_view actor);

std::string_view lastSegment(std::string_view path);

}  // namespace lw::param
