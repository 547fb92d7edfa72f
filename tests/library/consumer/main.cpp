// Takes the text of the sounds example on standard input, and prints what each call makes of it.

#include <linkwright/linkwright.h>

#include <iostream>
#include <iterator>

namespace {

using linkwright::Database;
using linkwright::File;

constexpr const char* kVolume = "Teapot/Whistle:Volume";

File withVolume(const File& original, const std::string& volume) {
  Database database(original);
  database.set(kVolume, volume);
  return {"mod.bslnk", database.binary()};
}

template <typename Action>
void printRefusal(Action action) {
  try {
    action();
  } catch (const linkwright::Error& error) {
    const std::string message = error.what();
    std::cout << message.substr(0, message.find('\n')) << "\n";
  }
}

void run() {
  linkwright::OpenOptions options;
  options.game = "totk";
  const File text = {"sounds.txt", {std::istreambuf_iterator<char>(std::cin), {}}};
  const File original = {"game.bslnk", Database(text, options).binary()};
  const File quiet = withVolume(original, "0.25");
  const File loud = withVolume(original, "2");

  Database patched(original);
  patched.apply({"quiet.txt", patched.diff(quiet)});
  std::cout << patched.get(kVolume).front().text << "\n";

  Database merged(original);
  printRefusal([&] { merged.merge({quiet, loud}); });
  merged.merge({quiet, loud}, linkwright::Prefer::Last);
  options.base = original;
  std::cout << Database({"merged.txt", merged.text()}, options).get(kVolume).front().text << "\n";

  printRefusal([&] { merged.set("Teapot/Whistle:Volum", "1"); });
  printRefusal([&] { Database({"bad.txt", "Metadata { ModuleType = Link }"}, options); });
}

}  // namespace

int main() {
  try {
    run();
  } catch (const std::exception& error) {
    std::cerr << error.what();
    return 1;
  }
}
